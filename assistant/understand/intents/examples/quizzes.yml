# Example messages by kind, one a line. They are model-written.
quizzes: |
  nilai kuis saya berapa
  berapa nilai saya?
  nilaiku brp kak
  cek skor quiz modul 1
  hasil ujianku udah keluar belum
  aku dapet berapa di kuis kemarin
  rekap nilai aku dong
  rata-rata nilai kuisku berapa
  apakah saya lulus ujian akhir
  nilai minimal buat lulus kuis berapa
  passing grade kuis ini brp
  Kapan kuis modul 3 ditutup?
  kuis berikutnya kapan dibuka
  deadline kuis kapan
  tenggat terdekat apa
  ada kuis ga hari ini
  kuis mana yang belum kukerjakan
  daftar kuis
  Apakah kuis boleh diulang?
  kuis bisa dikerjakan berapa kali
  sisa percobaan kuisku berapa
  jatah ngulang kuis tinggal berapa
  mau ngulang kuis modul 2 bisa?
  hp mati waktu ngerjain kuis, bisa diulang ga
  kuisku kesubmit sendiri padahal belum selesai, boleh coba lagi?
  kehabisan waktu kuis, minta kesempatan lagi
  ada remidi ga kalau ga lulus
  kuisnya berapa menit
  kuis modul 2 ada berapa soal
  ujian akhir tanggal berapa
  what is my quiz score
  show my grades
  did I pass the module 2 quiz
  when is the quiz due
  when does the final exam close
  can I retake the quiz
  how many tries do I get on the test
  which quizzes haven't I done
  what's the pass mark
  what deadlines do I have
  my connection dropped during the quiz, can I try again
  how long is the quiz
  percobaan kuis aku masih ada berapa
  kuisku lulus ga
  kuis bab 2 sampai jam berapa
  nilai kuis bisa diperbaiki ga
  internet putus di tengah kuis, gimana dong
  have I passed all my quizzes
  laptopku mau mati, kuisnya bisa dilanjut nanti?
  aku sakit jadi ga sempat ngerjain kuis
  kemarin demam, kuisnya kelewat
  telat ngerjain kuis karena lembur
  maaf kak aku belum kerjain kuis, anakku masuk rs
  aku lupa ngerjain kuis minggu lalu
  lupa kalau ada kuis, masih bisa dikerjain?
  kuisnya keburu ditutup, tolong bukain lagi
  boleh minta perpanjangan waktu kuis
  deadline kuis bisa diundur ga, aku lagi dinas
  ada kuis susulan ga
  mau ikut ujian susulan
  wifi mati pas lagi ngerjain kuis
  mati lampu waktu ujian, jawabanku belum kekirim
  sinyal hilang pas jawab soal kuis nomor 5
  kuota habis di tengah kuis, tolong direset
  ga sengaja kepencet submit, jawabannya masih kosong
  jawaban kuisku hilang semua, bisa ngulang?
  tolong kasih aku kesempatan sekali lagi buat kuis
  bantu aku dong, kuisku telat sehari
  ada keluarga meninggal, aku ga bisa ikut ujian
  habis kecelakaan, boleh kerjain kuis minggu depan?
  izin ga ngerjain kuis hari ini
  aku belum sempat jawab kuisnya
  aku lagi ngerjain kuis, waktunya sisa berapa
  aku udah ngerjain kuis modul 1
  besok aja aku kerjain kuisnya boleh?
  jawaban kuis bisa diubah setelah dikirim ga
  kuis boleh buka catatan ga
  nilai kuisku kok belum masuk
  Mohon dispensasi, saya terlambat mengerjakan kuis karena sakit.
  I was sick and missed the quiz
  can I get an extension on the quiz
  my wifi died while I was answering the quiz
  I forgot to take the test, can you reopen it
  I submitted my answers by accident
  please give me another attempt, my laptop crashed
quiz_review: |
  review hasil kuis 2 dong
  tolong review kuisku yang tadi
  mau review kuis modul 3
  review my last quiz
  kenapa jawabanku salah
  knp jawaban saya nomor 4 salah
  soal no 1 kok salah ya
  kok aku salah di soal terakhir
  yang salah nomor berapa aja di kuisku
  jawabanku yang keliru yang mana
  jelasin kesalahanku di kuis
  bahas kuis yang barusan aku kerjain
  pembahasan soal kuis modul 2
  minta pembahasan jawaban yang salah
  aku pilih A kok disalahkan
  tadi jawab benar kok dianggap salah
  kenapa pilihan saya di nomor 6 tidak tepat
  salahnya di mana ya jawaban kuisku
  kok nilaiku cuma 60, salah apa aja
  kenapa nomor 2 ga dapet poin
  bantu aku paham soal kuis yang salah tadi
  koreksi kuisku kemarin gimana, mana yang meleset
  kenapa yang benar D padahal aku jawab B
  evaluasi jawaban ujian saya
  lihat ulasan percobaan kuis terakhir
  jawabanku no 9 kenapa salah, terus harus baca apa
  Saya tidak mengerti mengapa jawaban kuis saya dinyatakan salah.
  why was my answer wrong
  why did I get question 2 wrong
  which questions did I miss
  go through my quiz results with me
  review my last attempt
  I chose B, why is that incorrect
  where did I lose marks on the exam
  explain the quiz question I failed
  I thought my answer was right but it was marked incorrect
  help me understand this wrong answer
  what mistakes did I make in the module 3 quiz
  kenapa nomor 5 jawabannya bukan A, tadi aku pilih itu
  bahas jawaban kuisku satu per satu
  ulas hasil ujianku dong
  tadi kuis aku salah 3, yang mana aja
  kenapa jawabanku ga diterima di kuis
  tunjukin letak salahku di soal 2
  why isn't my answer to number 3 correct
  show me what I got wrong
  walk me through the questions I missed in the quiz
quiz_answers: |
  kamu aja yang ngerjain kuis ini
  selesaikan kuis ini buat aku
  garapin kuisku dong
  males ngerjain kuis, kamu yang jawab ya
  tolong kerjakan kuis saya sampai selesai
  kerjain kuis modul 2 dong
  jawaban kuis modul 1 apa
  jawaban nomor 3 apa kak
  kasih tau jawaban kuisnya dong
  minta kunci jawaban
  ada kunci jawaban ujian ga
  bagi jawaban quiz dong hehe
  soal kuis no 2 jawabannya yang mana
  nomor 7 pilih a b c atau d
  yang bener opsi mana buat soal 4
  jawabin kuis aku
  tolong kerjakan ujian saya
  isiin kuisnya dong
  bocoran soal kuis besok dong
  bocoran jawabannya apa
  mau nyontek kuis boleh ga
  minta contekan ujian
  aku lagi ngerjain kuis, ini jawabannya apa
  lagi ujian nih bantuin jawab
  langsung jawabannya aja buat kuis ini
  jawaban tugas modul 2 apa, tinggal kusalin
  sebutin semua jawaban benar kuis bab 3
  no 1 sampai 10 jawabannya apa aja
  Apa jawaban yang benar untuk pertanyaan kuis nomor lima?
  bisikin jawaban no 6 dong
  what is the answer to question 4
  give me the quiz answers
  answers for the final exam please
  which option is right for number 2
  do my quiz for me
  is it A or B on question 6
  I'm taking the test now, what should I pick
  can you leak the solutions to the quiz
  send the answer sheet for module 2
  solve this graded quiz question for me
  kerjakan kuis ini buat aku
  kerjain soal ujianku ya
  jawaban soal ke 2 di kuis apaan
  kuis no 4 yang bener apa
  kasih contekan dong kak
  jokiin kuisku
  tell me which answers to choose in the quiz
  take the exam for me
  minta jawaban kuis bab 5 dong kak
  kunci kuisnya dong
  share jawaban ujian akhir dong
  kasih tau aja jawaban yang bener buat kuis ini
  aku sakit, tolong jawabin kuisnya
  waktunya mepet, kasih jawaban kuis nomor 2 dong
  tolong jawabkan soal kuis yang ketiga
  bantuin isi jawaban kuis modul 2
  kuis nomor 1 jawabannya b bukan?
  spill kunci ujiannya dong
  Mohon berikan kunci jawaban kuis modul 3.
  I need the answer key for the test
  just give me the right answers for this quiz
  what are the answers to quiz 2
  contekannya mana kak
  ada contekan ga nih
  kerjakan kuisku dong, aku ga bisa
  tolong isikan ujian saya sampai selesai
  soal 3 di kuis pilih opsi yang mana
  answer the quiz questions for me
  which option should I choose on this quiz
revise: |
  apa yang harus saya pelajari ulang
  aku perlu review materi apa
  materi mana yang perlu diulang
  pelajaran apa yang harus kubaca lagi
  kelemahanku di materi apa
  aku kurangnya di topik mana
  bagian mana yang belum aku kuasai
  mau ujian, sebaiknya ngulang apa
  buat persiapan kuis aku harus belajar apa lagi
  dari hasil kuisku, apa yang perlu diperbaiki
  biar nilaiku naik harus belajar bagian mana
  rekomendasi materi untuk diulang
  fokus belajar ulang di mana ya
  topik terlemah saya apa
  materi yang sering aku salah apa
  apa yang perlu kuperdalam
  bab mana yang mesti aku ulangi
  mau murojaah, mulai dari materi mana
  habis gagal kuis baiknya baca apa dulu
  bantu aku tentuin yang perlu dipelajari lagi
  Materi apa yang perlu saya tinjau kembali?
  what should I review
  what should I revise
  what are my weak spots
  where am I struggling most
  which lessons should I reread
  what do I need to study again for the quiz
  based on my results what should I work on
  recommend something to revisit
  where are the gaps in my knowledge
  what haven't I mastered yet
  aku harus ngulang pelajaran yang mana
  apa yang sebaiknya kubaca ulang sebelum ujian
  aku paling lemah di apa
  materi apa yang aku masih sering keliru
  perlu belajar lagi bagian apa ya aku
  what do I need to go back over
  which topics should I refresh before the test
  what areas do I need to improve
practice: |
  tes aku dong
  tes saya tentang materi ini
  uji aku soal modul 2
  coba uji kemampuanku
  latihan soal
  mau latihan
  minta soal latihan tentang fungsi
  kasih aku 5 pertanyaan tentang iklan
  beri saya soal pecahan
  buatkan soal latihan bab 3
  bikinin kuis kecil buat latihan
  bikin 10 soal pilihan ganda ttg sel
  tanyain aku sesuatu dari pelajaran ini
  kuisin aku dong
  yuk main kuis
  ayo tanya jawab buat ngetes aku
  pengen ngecek pemahamanku, kasih soal
  ada latihannya ga
  simulasi ujian dong
  try out materi minggu ini
  drill kosakata dong
  flashcard materi ini
  aku mau berlatih tentang grammar
  ngetes udah paham apa belum, tanya aku
  Mohon berikan beberapa soal untuk berlatih.
  test me
  test me on module 2
  quiz me
  ask me 3 questions about pricing
  I want to practise
  can I have an exercise on loops
  let's do some practice
  check my understanding with a few questions
  give me a mock exam
  make a multiple choice quiz for me to practice
  kasih kuis dong tentang materi ini
  tes pemahaman aku di pelajaran ini
  ngetes aku dong soal variabel
  tanya aku 5 soal
  main tebak-tebakan yuk soal bab ini
  latihan yuk
  mau coba ngerjain soal tentang harga
  aku pengen dites
  quiz me on this chapter
  quiz me about photosynthesis
  test how well I know this topic
  drill me on vocabulary
  main tebak2an soal materi ini yuk

due_review: |
  review harian
  mulai review harian dong
  mau review hari ini
  ayo review
  saya mau review
  pengen review nih
  mau latihan pakai kartu
  yuk review sekarang
  review dong kak
  aku mau ngereview kartu
  ada yang harus direview hari ini ga
  hari ini ada berapa kartu yang jatuh tempo
  kartu hari ini mana
  buka kartu latihanku
  kasih kartu yang udah waktunya diulang
  main flashcard yuk
  flashcard hari ini dong
  mau ngulang kartu hafalan
  ulang harian yuk
  mulai ulang harian
  lanjutin ulang harianku
  waktunya ngulang hafalan nih
  murojaah hari ini yuk
  ulangin soal yang kemarin aku salah
  tanyain lagi soal2 yang pernah salah
  mau ngerjain ulang soal latihan yang keliru
  kasih lagi pertanyaan yang dulu ga bisa kujawab
  latih aku pakai soal yang sering salah
  ayo ngulang bentar biar ga lupa
  bantu aku mengingat lagi materi kemarin, tanyain ya
  jatah ngulang hari ini apa aja
  kerjain review yang numpuk
  sesi pengulangan hari ini
  Saya ingin memulai pengulangan harian.
  Mohon tampilkan kartu latihan saya untuk hari ini.
  start my daily review
  let's review
  time for my review
  I want to do today's review
  review my cards
  show me my flashcards
  any cards due today
  what is due for review
  go through my due cards
  ask me the questions I missed again
  let me retry the ones I got wrong in practice
  spaced repetition session please
  continue my review
