# What the docs of commit ab12403 name. Its API's routes and fields are in openapi.yml, and the
# fields of its report in report.json. Nothing is ever removed from these files.

# running.md, importing.md, tables.md, money.md, api.md, deployment.md, curriculum-inbox.md
commands:
  - up
  - up --demo --port 8001
  - createsuperuser
  - doctor
  - migrate
  - sendtestemail ops@example.com
  - serve web
  - serve web --host 127.0.0.1 --port 8001
  - serve worker
  - serve worker --queue default
  - serve worker --queue index
  - serve beat
  - evaluate questions.csv --course demo
  - evaluate questions.csv --course demo --json
  - simulate --course demo
  - simulate --course demo --conversations 40 --days 14
  - simulate --remove
  - backup site.zip
  - restore site.zip
  - ask --course demo
  - ask --course demo --json --one-conversation --user student@example.com
  - import_course folder --slug demo
  - import_course folder --slug demo --language id --cohort A --overwrite --preview
  - import_course folder --slug demo --language en
  - export_course demo folder
  - export_course demo folder --cohort A
  - import_roster roster.csv --course demo
  - import_roster roster.csv --course demo --cohort A
  - import_schedule schedule.csv --course demo
  - import_schedule schedule.csv --course demo --cohort A --overwrite
  - report
  - report --course demo --month 2027-03 --simulated --json

run_py_commands: [test, lint, bench, pin]

evaluate_totals:
  [passed, cited, in_evidence, declined, phrase, sources, fallbacks, cost_idr, latency_p50_ms,
   latency_p95_ms]

# settings.md and running.md, each with values that are not its default.
# PANDU_PROVIDER_KEY_… and PANDU_BROWSER are read later, and have tests of their own.
settings:
  PANDU_HOME: [/example/home]
  PANDU_CACHE: [/example/cache]
  XDG_DATA_HOME: [/example/data]
  XDG_CACHE_HOME: [/example/cache]
  DATABASE_URL: ["postgres://pandu:example@db.example.com:5432/pandu"]
  REDIS_URL: ["redis://:example@redis.example.com:6379/0"]
  PANDU_DATABASE_POOL: ["3"]
  PANDU_HOSTS: ["a.example.com,b.example.com"]
  PANDU_SECRET_KEY: [another-example-of-a-key-that-has-fifty-characters-or-more]
  PANDU_HSTS_DAYS: ["3"]
  PANDU_LOG_LEVEL: [warning, error]
  PANDU_DEBUG: ["true"]
  PANDU_S3_URL: ["https://s3.example.com/other", "https://s3.example.com/bucket/folder"]
  AWS_ACCESS_KEY_ID: [another-example]
  AWS_SECRET_ACCESS_KEY: [another-example]
  AWS_DEFAULT_REGION: [ap-southeast-3]
  PANDU_BACKUP_FOLDER: [/example/backups]
  PANDU_BACKUPS_KEPT: ["3", "0"]
  PANDU_URL: ["https://other.example.com"]
  PANDU_ALERT_WEBHOOK_URL: ["https://hooks.example.com/pandu"]
  PANDU_SMTP_URL:
    - smtp://mail.example.com
    - smtp+tls://user:example@mail.example.com
    - smtp+ssl://user:example@mail.example.com
    - smtps://user:example@mail.example.com
  PANDU_FROM_EMAIL: [kelas@example.com]
  PANDU_PROXIES: ["3", "0"]
  PANDU_MODEL: [example]
  PANDU_CHEAP_MODEL: [example]
  OPENAI_API_KEY: [example]
  OPENAI_BASE_URL: ["https://models.example.com/v1"]
  PANDU_MODEL_PRICE: ["0.15,0.60", "0,0"]
  PANDU_MONTHLY_CAP_IDR: ["3000", "0"]
  PANDU_USD_IDR: ["3000"]
  PANDU_FIRST_TOKEN_SECONDS: ["3"]
  PANDU_CALL_SECONDS: ["3"]
  PANDU_EMBEDDING_MODEL: [example/embedder]
  PANDU_RERANKER_MODEL: [example/reranker]
  PANDU_MESSAGES_PER_MINUTE: ["3"]
  PANDU_CONVERSATION_DAYS: ["3", "0"]

# deployment.md
compose:
  services: [postgres, redis, migrate, web, worker, beat, proxy, prometheus, grafana]
  profiles: [tls, monitoring]
  volumes: [postgres, data, backups, models]
  variables: [WEB_PORT, METRICS_TOKEN, GRAFANA_PASSWORD, GRAFANA_DATABASE_PASSWORD]

# compatibility.md
addresses:
  - /healthz
  - /metrics
  - /admin/
  - /admin/courses/upload/add/
  - /ops/
  - /account/
  - /api/v1/schema/
  # Those that it put in citations, replies, mail and calendars
  - /
  - /accounts/password/set/example-token/
  - /courses/demo/
  - /courses/demo/chat/00000000-0000-4000-8000-000000000000/
  - /courses/demo/lessons/01-dasar/01-pengantar/
  - /courses/demo/lessons/@glossary/
  - /courses/demo/schedule/
  - /drafts/1/
  - /inbox/1/
  - /join/example-code/
  - /memory/
  - /quizzes/1/
  - /slots/1/

# api.md
events:
  status: [id, status]
  citation: [n, lesson, title, heading, location, kind, quote, url, state]
  text: [text, html]
  replace: [text, html, citations]
  done:
    [id, conversation, number, created_at, message, status, answer, answer_html, source, agent,
     rating, citations, proposals, mentor_question]
  error: [code, detail]
staff_fields: [evidence, tools, usage]

errors:
  empty: 400
  too_long: 400
  parse_error: 400
  invalid: 400
  not_authenticated: 401
  authentication_failed: 401
  switched_off: 403
  not_found: 404
  busy: 409
  id_taken: 409
  not_newest: 409
  already_asked: 409
  briefing_changed: 409
  too_many: 429
  too_frequent: 429
  overloaded: 503

# alerts.md
webhook_fields: [text, texts, id, key, state, course, url]

metrics:
  - pandu_cost_idr_total
  - pandu_model_calls_total
  - pandu_tokens_total
  - pandu_turns_total
  - pandu_fallbacks_total
  - pandu_tool_attempts_total
  - pandu_cap_idr
  - pandu_spent_idr
  - pandu_forecast_idr
  - pandu_compaction_ratio
  - pandu_compaction_ratio_target
  - pandu_citation_quality
  - pandu_citation_quality_target
  - pandu_determinism
  - pandu_determinism_target
  - pandu_latency_p95_seconds
  - pandu_latency_target_seconds
  - pandu_model_up
  - pandu_paid_calls_stopped
  - pandu_queued_tasks
  - pandu_summary_wait_seconds
  - pandu_open_alerts

inference_metrics:
  [id, timestamp, course_id, session_id, turn_id, entry_id, purpose, model, source, outcome,
   tokens_input, tokens_cached, tokens_output, is_estimate, cost_idr, cost_input_idr, latency_ms,
   citation_quality, context_tokens_before, context_tokens_after, is_simulated]
