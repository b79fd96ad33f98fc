openapi: 3.0.3
info:
  title: Pandu
  version: '1'
paths:
  /api/v1/conversations/:
    get:
      operationId: conversations_list
      description: Your own conversations, the most recently used first.
      parameters:
      - in: query
        name: course
        schema:
          type: string
        description: A slug.
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      tags:
      - conversations
      security:
      - personalToken: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedConversationList'
          description: ''
    post:
      operationId: conversations_create
      description: Start a conversation in a course.
      tags:
      - conversations
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewConversationRequest'
        required: true
      security:
      - personalToken: []
      - cookieAuth: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Conversation'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/conversations/{conversation}/turns/:
    get:
      operationId: conversations_turns_list
      description: The conversation's turns, newest first.
      parameters:
      - in: path
        name: conversation
        schema:
          type: string
          format: uuid
        required: true
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      tags:
      - conversations
      security:
      - personalToken: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedTurnList'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    post:
      operationId: conversations_turns_create
      description: Send a message and get the reply. Sending the same id again attaches
        to the same turn.
      parameters:
      - in: path
        name: conversation
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - conversations
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewTurnRequest'
        required: true
      security:
      - personalToken: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Turn'
            text/event-stream:
              schema:
                type: string
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/conversations/{conversation}/turns/{id}/:
    get:
      operationId: conversations_turns_retrieve
      description: The turn as it stands, or its events until it ends.
      parameters:
      - in: path
        name: conversation
        schema:
          type: string
          format: uuid
        required: true
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - conversations
      security:
      - personalToken: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Turn'
            text/event-stream:
              schema:
                type: string
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/conversations/{conversation}/turns/{id}/mentor/:
    get:
      operationId: conversations_turns_mentor_retrieve
      description: What would go to a mentor about this turn.
      parameters:
      - in: path
        name: conversation
        schema:
          type: string
          format: uuid
        required: true
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - conversations
      security:
      - personalToken: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Draft'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    post:
      operationId: conversations_turns_mentor_create
      description: Send a question to the mentors. Sending the same again changes
        nothing.
      parameters:
      - in: path
        name: conversation
        schema:
          type: string
          format: uuid
        required: true
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - conversations
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewQuestionRequest'
        required: true
      security:
      - personalToken: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Turn'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/conversations/{conversation}/turns/{id}/mentor/read/:
    post:
      operationId: conversations_turns_mentor_read_create
      description: Mark the mentor's replies as read.
      parameters:
      - in: path
        name: conversation
        schema:
          type: string
          format: uuid
        required: true
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - conversations
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SeenRequest'
      security:
      - personalToken: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Turn'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/conversations/{conversation}/turns/{id}/proposals/{proposal}/confirm/:
    post:
      operationId: conversations_turns_proposals_confirm_create
      description: Carry out a proposal, once. Its `state` and `outcome` in the record
        say how it went.
      parameters:
      - in: path
        name: conversation
        schema:
          type: string
          format: uuid
        required: true
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      - in: path
        name: proposal
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - conversations
      security:
      - personalToken: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Turn'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/conversations/{conversation}/turns/{id}/proposals/{proposal}/decline/:
    post:
      operationId: conversations_turns_proposals_decline_create
      description: Close an open proposal without acting.
      parameters:
      - in: path
        name: conversation
        schema:
          type: string
          format: uuid
        required: true
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      - in: path
        name: proposal
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - conversations
      security:
      - personalToken: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Turn'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/conversations/{conversation}/turns/{id}/rating/:
    put:
      operationId: conversations_turns_rating_update
      description: Rate the reply, or take the rating back with null.
      parameters:
      - in: path
        name: conversation
        schema:
          type: string
          format: uuid
        required: true
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - conversations
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RatingRequest'
        required: true
      security:
      - personalToken: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Turn'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/conversations/{conversation}/turns/{id}/retry/:
    post:
      operationId: conversations_turns_retry_create
      description: Answer the newest message again, in place.
      parameters:
      - in: path
        name: conversation
        schema:
          type: string
          format: uuid
        required: true
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - conversations
      security:
      - personalToken: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Turn'
            text/event-stream:
              schema:
                type: string
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/conversations/{conversation}/turns/{id}/stop/:
    post:
      operationId: conversations_turns_stop_create
      description: End the reply with what has been written so far.
      parameters:
      - in: path
        name: conversation
        schema:
          type: string
          format: uuid
        required: true
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - conversations
      security:
      - personalToken: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Turn'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/conversations/{id}/:
    get:
      operationId: conversations_retrieve
      description: Your own conversations, the most recently used first.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - conversations
      security:
      - personalToken: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Conversation'
          description: ''
    patch:
      operationId: conversations_partial_update
      description: Your own conversations, the most recently used first.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - conversations
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedConversationRequest'
      security:
      - personalToken: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Conversation'
          description: ''
    delete:
      operationId: conversations_destroy
      description: Your own conversations, the most recently used first.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - conversations
      security:
      - personalToken: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
  /api/v1/courses/:
    get:
      operationId: courses_list
      description: The courses that you are in.
      parameters:
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      tags:
      - courses
      security:
      - personalToken: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedCourseList'
          description: ''
  /api/v1/courses/{slug}/:
    get:
      operationId: courses_retrieve
      description: The courses that you are in.
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - courses
      security:
      - personalToken: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CourseOutline'
          description: ''
  /api/v1/courses/{slug}/cohorts/:
    get:
      operationId: courses_cohorts_list
      description: The cohorts of a course that you edit, the newest first.
      parameters:
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - courses
      security:
      - personalToken: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedCohortList'
          description: ''
  /api/v1/courses/{slug}/enrolments/:
    get:
      operationId: courses_enrolments_list
      description: The people of a course that you edit.
      parameters:
      - in: query
        name: cohort
        schema:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
      - in: query
        name: email
        schema:
          type: string
          format: email
          minLength: 1
      - name: page
        required: false
        in: query
        description: A page number within the paginated result set.
        schema:
          type: integer
      - in: query
        name: role
        schema:
          enum:
          - student
          - mentor
          - editor
          type: string
          minLength: 1
        description: |-
          * `student` - Siswa
          * `mentor` - Mentor
          * `editor` - Editor
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - courses
      security:
      - personalToken: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedEnrolmentList'
          description: ''
    post:
      operationId: courses_enrolments_create
      description: Enrol and invite someone, or update the enrolment that they have.
        Safe to repeat.
      parameters:
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - courses
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewEnrolmentRequest'
        required: true
      security:
      - personalToken: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Enrolment'
          description: ''
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Enrolment'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/courses/{slug}/enrolments/{id}/:
    get:
      operationId: courses_enrolments_retrieve
      description: The people of a course that you edit.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - courses
      security:
      - personalToken: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Enrolment'
          description: ''
    patch:
      operationId: courses_enrolments_partial_update
      description: Suspend or resume, set or lift the end date, or move to another
        cohort.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - courses
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedEnrolmentChangeRequest'
      security:
      - personalToken: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Enrolment'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    delete:
      operationId: courses_enrolments_destroy
      description: Take someone out of the course. Their account and progress stay.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: path
        name: slug
        schema:
          type: string
        required: true
      tags:
      - courses
      security:
      - personalToken: []
      - cookieAuth: []
      responses:
        '204':
          description: No response body
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/privacy/:
    get:
      operationId: privacy_retrieve
      description: Where your messages go, and how long they are kept. Show it before
        the first one.
      tags:
      - privacy
      security:
      - personalToken: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Privacy'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
    put:
      operationId: privacy_update
      description: With `uses_model` false, nothing of yours is sent to any provider.
      tags:
      - privacy
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PrivacyRequest'
        required: true
      security:
      - personalToken: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Privacy'
          description: ''
        4XX:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/report/:
    get:
      operationId: report_retrieve
      description: The dashboard's figures, as `report --json` prints them. For ops.
      parameters:
      - in: query
        name: course
        schema:
          type: string
        description: A slug.
      - in: query
        name: first
        schema:
          type: string
          format: date
      - in: query
        name: last
        schema:
          type: string
          format: date
      - in: query
        name: period
        schema:
          type: string
          enum:
          - '1'
          - '30'
          - '7'
          - '90'
          - dates
          - last-month
          - month
        description: 'Default: this month.'
      - in: query
        name: students
        schema:
          type: string
          enum:
          - real
          - simulated
          default: real
      tags:
      - report
      security:
      - personalToken: []
      - cookieAuth: []
      responses:
        '200':
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: ''
  /api/v1/schema/:
    get:
      operationId: schema_retrieve
      description: |-
        OpenApi3 schema for this API. Format can be selected via content negotiation.

        - YAML: application/vnd.oai.openapi
        - JSON: application/vnd.oai.openapi+json
      parameters:
      - in: query
        name: lang
        schema:
          type: string
          enum:
          - en
          - id
      tags:
      - schema
      security:
      - personalToken: []
      - cookieAuth: []
      - {}
      responses:
        '200':
          content:
            application/vnd.oai.openapi:
              schema:
                type: object
                additionalProperties: {}
            application/yaml:
              schema:
                type: object
                additionalProperties: {}
            application/vnd.oai.openapi+json:
              schema:
                type: object
                additionalProperties: {}
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
components:
  schemas:
    ActionEnum:
      enum:
      - book_mentoring
      - cancel_booking
      - ask_mentor
      type: string
      description: |-
        * `book_mentoring` - book_mentoring
        * `cancel_booking` - cancel_booking
        * `ask_mentor` - ask_mentor
    Citation:
      type: object
      properties:
        n:
          type: integer
        lesson:
          type: string
          description: The lesson's key.
        quote:
          type: string
        url:
          type: string
          nullable: true
          description: Null once the lesson is gone.
        title:
          type: string
        heading:
          type: string
        location:
          allOf:
          - $ref: '#/components/schemas/Location'
          nullable: true
          description: Where it stands in the original.
        kind:
          $ref: '#/components/schemas/KindEnum'
        state:
          allOf:
          - $ref: '#/components/schemas/CitationStateEnum'
          description: |-
            `earlier`: the lesson was edited since.

            * `current` - current
            * `earlier` - earlier
            * `gone` - gone
      required:
      - heading
      - kind
      - lesson
      - location
      - n
      - quote
      - state
      - title
      - url
    CitationStateEnum:
      enum:
      - current
      - earlier
      - gone
      type: string
      description: |-
        * `current` - current
        * `earlier` - earlier
        * `gone` - gone
    Cohort:
      type: object
      properties:
        id:
          type: integer
          readOnly: true
        name:
          type: string
          title: Nama
          maxLength: 100
        starts_on:
          type: string
          format: date
          title: Tanggal mulai
          description: Ini hari ke-1 untuk pelajaran dan kuis yang diatur menurut
            hari.
      required:
      - id
      - name
      - starts_on
    Conversation:
      type: object
      properties:
        id:
          type: string
          format: uuid
          readOnly: true
        course:
          type: string
          readOnly: true
          pattern: ^[-a-zA-Z0-9_]+$
        title:
          type: string
          maxLength: 80
        created_at:
          type: string
          format: date-time
          readOnly: true
        updated_at:
          type: string
          format: date-time
          readOnly: true
      required:
      - course
      - created_at
      - id
      - title
      - updated_at
    Course:
      type: object
      properties:
        slug:
          type: string
          maxLength: 80
          pattern: ^[-a-zA-Z0-9_]+$
        title:
          type: string
          title: Judul
          maxLength: 200
        description:
          type: string
          title: Deskripsi
        language:
          allOf:
          - $ref: '#/components/schemas/LanguageEnum'
          title: Bahasa
        timezone:
          type: string
          title: Zona waktu
          maxLength: 64
      required:
      - slug
      - title
    CourseOutline:
      type: object
      properties:
        slug:
          type: string
          maxLength: 80
          pattern: ^[-a-zA-Z0-9_]+$
        title:
          type: string
          title: Judul
          maxLength: 200
        description:
          type: string
          title: Deskripsi
        language:
          allOf:
          - $ref: '#/components/schemas/LanguageEnum'
          title: Bahasa
        timezone:
          type: string
          title: Zona waktu
          maxLength: 64
        modules:
          type: array
          items:
            $ref: '#/components/schemas/ModuleEntry'
          readOnly: true
      required:
      - modules
      - slug
      - title
    Draft:
      type: object
      properties:
        question:
          type: string
        briefing:
          type: string
          description: 'Plain text: what a mentor is told beside it.'
      required:
      - briefing
      - question
    Enrolment:
      type: object
      properties:
        id:
          type: integer
          readOnly: true
        email:
          type: string
          format: email
        name:
          type: string
        role:
          allOf:
          - $ref: '#/components/schemas/RoleEnum'
          title: Peran
        cohort:
          type: integer
          nullable: true
          title: Angkatan
        is_suspended:
          type: boolean
          title: Ditangguhkan
        ends_at:
          type: string
          format: date-time
          nullable: true
          title: Akses berakhir
        is_active:
          type: boolean
          description: Neither suspended nor ended.
        has_password:
          type: boolean
          description: False until the invitation is accepted.
        created_at:
          type: string
          format: date-time
          readOnly: true
          title: Dibuat
      required:
      - created_at
      - email
      - has_password
      - id
      - is_active
      - name
    Error:
      type: object
      properties:
        code:
          type: string
        detail:
          type: string
      required:
      - code
      - detail
    Evidence:
      type: object
      properties:
        lesson:
          type: string
        text:
          type: string
      required:
      - lesson
      - text
    KindEnum:
      enum:
      - prose
      - item
      - row
      - code
      - formula
      type: string
      description: |-
        * `prose` - prose
        * `item` - item
        * `row` - row
        * `code` - code
        * `formula` - formula
    LanguageEnum:
      enum:
      - id
      - en
      type: string
      description: |-
        * `id` - Indonesia
        * `en` - Inggris
    LessonEntry:
      type: object
      properties:
        key:
          type: string
        title:
          type: string
        url:
          type: string
        release_at:
          type: string
          format: date-time
          nullable: true
        is_readable:
          type: boolean
        finished_at:
          type: string
          format: date-time
          nullable: true
      required:
      - finished_at
      - is_readable
      - key
      - release_at
      - title
      - url
    Location:
      type: object
      properties:
        unit:
          $ref: '#/components/schemas/UnitEnum'
        number:
          type: integer
        label:
          type: string
          description: In words, as in “page 3” or “minute 1:05”.
      required:
      - label
      - number
      - unit
    MentorQuestion:
      type: object
      properties:
        question:
          type: string
        briefing:
          type: string
        created_at:
          type: string
          format: date-time
        is_unread:
          type: boolean
        replies:
          type: array
          items:
            $ref: '#/components/schemas/MentorReply'
      required:
      - briefing
      - created_at
      - is_unread
      - question
      - replies
    MentorReply:
      type: object
      properties:
        author:
          type: string
        text:
          type: string
          description: Markdown.
        html:
          type: string
          description: Safe to put into a page.
        created_at:
          type: string
          format: date-time
      required:
      - author
      - created_at
      - html
      - text
    ModuleEntry:
      type: object
      properties:
        title:
          type: string
        lessons:
          type: array
          items:
            $ref: '#/components/schemas/LessonEntry'
        began_at:
          type: string
          format: date-time
          nullable: true
        finished_at:
          type: string
          format: date-time
          nullable: true
      required:
      - began_at
      - finished_at
      - lessons
      - title
    NewConversationRequest:
      type: object
      properties:
        id:
          type: string
          format: uuid
          description: Choose it to make a resend safe.
        course:
          type: string
          minLength: 1
          description: The course's slug.
          pattern: ^[-a-zA-Z0-9_]+$
      required:
      - course
    NewEnrolmentRequest:
      type: object
      properties:
        cohort:
          type: integer
          description: The id of a cohort.
        is_suspended:
          type: boolean
        ends_at:
          type: string
          format: date-time
          nullable: true
          description: A date alone means the end of that day. The default zone is
            the course's.
        email:
          type: string
          format: email
          minLength: 1
          maxLength: 254
        name:
          type: string
          default: ''
          maxLength: 150
        role:
          allOf:
          - $ref: '#/components/schemas/RoleEnum'
          default: student
      required:
      - email
    NewQuestionRequest:
      type: object
      properties:
        question:
          type: string
          description: 1 to 4000 characters.
        briefing:
          type: string
          description: The briefing that you were shown, to be sure of it, or empty
            to send none.
      required:
      - question
    NewTurnRequest:
      type: object
      properties:
        id:
          type: string
          format: uuid
          description: Choose it to make a resend safe.
        message:
          type: string
          description: 1 to 4000 characters.
        lesson:
          type: string
          nullable: true
          default: ''
          description: The key of the open lesson.
      required:
      - message
    NullEnum:
      enum:
      - null
    OutcomeEnum:
      enum:
      - ran
      - cached
      - refused
      - timed_out
      - failed
      type: string
      description: |-
        * `ran` - ran
        * `cached` - cached
        * `refused` - refused
        * `timed_out` - timed_out
        * `failed` - failed
    PaginatedCohortList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/Cohort'
    PaginatedConversationList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/Conversation'
    PaginatedCourseList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/Course'
    PaginatedEnrolmentList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/Enrolment'
    PaginatedTurnList:
      type: object
      required:
      - count
      - results
      properties:
        count:
          type: integer
          example: 123
        next:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=4
        previous:
          type: string
          nullable: true
          format: uri
          example: http://api.example.org/accounts/?page=2
        results:
          type: array
          items:
            $ref: '#/components/schemas/Turn'
    PatchedConversationRequest:
      type: object
      properties:
        title:
          type: string
          minLength: 1
          maxLength: 80
    PatchedEnrolmentChangeRequest:
      type: object
      properties:
        cohort:
          type: integer
          description: The id of a cohort.
        is_suspended:
          type: boolean
        ends_at:
          type: string
          format: date-time
          nullable: true
          description: A date alone means the end of that day. The default zone is
            the course's.
    Privacy:
      type: object
      properties:
        uses_model:
          type: boolean
        providers:
          type: array
          items:
            $ref: '#/components/schemas/Recipient'
          readOnly: true
        conversation_days:
          type: integer
          readOnly: true
          nullable: true
      required:
      - conversation_days
      - providers
      - uses_model
    PrivacyRequest:
      type: object
      properties:
        uses_model:
          type: boolean
      required:
      - uses_model
    Proposal:
      type: object
      properties:
        id:
          type: string
          format: uuid
        action:
          $ref: '#/components/schemas/ActionEnum'
        summary:
          type: string
        state:
          $ref: '#/components/schemas/ProposalStateEnum'
        outcome:
          type: string
          description: In words. Empty while it is open.
        url:
          type: string
          nullable: true
          description: The session's page.
      required:
      - action
      - id
      - outcome
      - state
      - summary
      - url
    ProposalStateEnum:
      enum:
      - open
      - done
      - declined
      - failed
      - closed
      - expired
      type: string
      description: |-
        * `open` - open
        * `done` - done
        * `declined` - declined
        * `failed` - failed
        * `closed` - closed
        * `expired` - expired
    PurposesEnum:
      enum:
      - answer
      - summary
      - facts
      type: string
      description: |-
        * `answer` - answer
        * `summary` - summary
        * `facts` - facts
    RatingEnum:
      enum:
      - up
      - down
      type: string
      description: |-
        * `up` - Up
        * `down` - Down
    RatingRequest:
      type: object
      properties:
        rating:
          nullable: true
          oneOf:
          - $ref: '#/components/schemas/RatingEnum'
          - $ref: '#/components/schemas/NullEnum'
      required:
      - rating
    Recipient:
      type: object
      properties:
        name:
          type: string
        host:
          type: string
        is_local:
          type: boolean
        purposes:
          type: array
          items:
            $ref: '#/components/schemas/PurposesEnum'
      required:
      - host
      - is_local
      - name
      - purposes
    RecipientRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
        host:
          type: string
          minLength: 1
        is_local:
          type: boolean
        purposes:
          type: array
          items:
            $ref: '#/components/schemas/PurposesEnum'
      required:
      - host
      - is_local
      - name
      - purposes
    RerankingEnum:
      enum:
      - full
      - light
      - none
      type: string
      description: |-
        * `full` - full
        * `light` - light
        * `none` - none
    RoleEnum:
      enum:
      - student
      - mentor
      - editor
      type: string
      description: |-
        * `student` - Siswa
        * `mentor` - Mentor
        * `editor` - Editor
    SeenRequest:
      type: object
      properties:
        replies:
          type: integer
          description: How many you have seen. If there are more, they stay unread.
    SourceEnum:
      enum:
      - model
      - reused
      - verified
      - template
      - extract
      - not_found
      - rule
      type: string
      description: |-
        * `model` - Model
        * `reused` - Reused
        * `verified` - Verified
        * `template` - Template
        * `extract` - Extract
        * `not_found` - Not Found
        * `rule` - Rule
    StatusEnum:
      enum:
      - searching
      - writing
      - done
      - stopped
      type: string
      description: |-
        * `searching` - Searching
        * `writing` - Writing
        * `done` - Done
        * `stopped` - Stopped
    Tool:
      type: object
      properties:
        name:
          type: string
        outcome:
          $ref: '#/components/schemas/OutcomeEnum'
      required:
      - name
      - outcome
    Turn:
      type: object
      properties:
        id:
          type: string
          format: uuid
        conversation:
          type: string
          format: uuid
        number:
          type: integer
        created_at:
          type: string
          format: date-time
        message:
          type: string
        status:
          $ref: '#/components/schemas/StatusEnum'
        answer:
          type: string
          description: Markdown.
        answer_html:
          type: string
          description: Safe to put into a page.
        source:
          nullable: true
          oneOf:
          - $ref: '#/components/schemas/SourceEnum'
          - $ref: '#/components/schemas/NullEnum'
        agent:
          type: string
        citations:
          type: array
          items:
            $ref: '#/components/schemas/Citation'
        rating:
          nullable: true
          oneOf:
          - $ref: '#/components/schemas/RatingEnum'
          - $ref: '#/components/schemas/NullEnum'
        proposals:
          type: array
          items:
            $ref: '#/components/schemas/Proposal'
        mentor_question:
          allOf:
          - $ref: '#/components/schemas/MentorQuestion'
          nullable: true
        evidence:
          type: array
          items:
            $ref: '#/components/schemas/Evidence'
          description: For staff only.
        tools:
          type: array
          items:
            $ref: '#/components/schemas/Tool'
          description: For staff only.
        usage:
          allOf:
          - $ref: '#/components/schemas/Usage'
          description: For staff only.
      required:
      - agent
      - answer
      - answer_html
      - citations
      - conversation
      - created_at
      - id
      - mentor_question
      - message
      - number
      - proposals
      - rating
      - source
      - status
    UnitEnum:
      enum:
      - page
      - slide
      - second
      type: string
      description: |-
        * `page` - page
        * `slide` - slide
        * `second` - second
    Usage:
      type: object
      properties:
        tokens_input:
          type: integer
        tokens_output:
          type: integer
        cost_idr:
          type: string
          format: decimal
          pattern: ^-?\d{0,14}(?:\.\d{0,2})?$
        latency_ms:
          type: integer
          nullable: true
        reranking:
          nullable: true
          oneOf:
          - $ref: '#/components/schemas/RerankingEnum'
          - $ref: '#/components/schemas/NullEnum'
      required:
      - cost_idr
      - latency_ms
      - reranking
      - tokens_input
      - tokens_output
  securitySchemes:
    cookieAuth:
      type: apiKey
      in: cookie
      name: sessionid
    personalToken:
      type: http
      scheme: bearer
