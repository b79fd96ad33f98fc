# Example messages by kind, one a line. They are model-written.
progress: |
  progres saya
  progress belajarku gimana
  aku udah sampai mana
  sudah berapa persen kursus yang saya selesaikan
  berapa pelajaran yang udah kuselesaikan
  sisa berapa modul lagi
  masih banyak ga yang belum aku pelajari
  pelajaran apa yang belum kubaca
  modul 1 aku udah selesai belum
  kurang apa lagi biar kursusku selesai
  selanjutnya belajar apa
  habis ini lanjut ke mana
  materi berikutnya apa buat aku
  lanjutin dari mana ya aku
  aku harus mulai dari pelajaran mana
  hari ini enaknya belajar apa
  kemarin aku berhenti di pelajaran apa
  aku on track ga
  apakah saya tertinggal dari jadwal belajar
  perkembangan belajar saya sejauh ini
  kenapa modul 2 terkunci
  modul 5 kok ga bisa dibuka
  materinya masih kekunci kak
  kok pelajaran berikutnya ada gemboknya
  syarat buka modul 3 apa
  modul selanjutnya kapan kebuka
  cara unlock modul berikutnya
  bab 4 belum bisa diakses kenapa
  udah baca semua tapi modulnya belum centang selesai
  how is my progress
  how much of the course have I completed
  what's next for me
  what should I study next
  where did I leave off
  how many lessons do I have left
  why is module 2 locked
  when does the next module unlock
  am I behind
  which modules have I completed
  I can't access the next lesson
  where should I start
  udah sejauh mana aku
  aku udah nyelesaiin apa aja
  tinggal berapa lagi yang harus kuselesaikan
  setelah pelajaran ini apa
  lanjut belajar yang mana sekarang
  kapan modul 4 dibuka
  kok aku belum bisa masuk modul 2
  how far have I got
  what do I do after this lesson
  what's left for me to finish
  aku bingung mulai dari mana
  bingung harus mulai belajar dari mana
  baru gabung nih, harus ngapain dulu
  aku baru daftar, mulainya gimana
  ga tau mau mulai dari materi apa
  pertama-tama buka apa dulu ya di sini
  sebagai pemula aku baca yang mana dulu
  bingung mau belajar apa sekarang
  udah lama ga buka kursus, lanjut dari mana
  aku ketinggalan banyak, ngejarnya mulai dari mana
  mulai dari mana kak
  arahin aku dong harus mulai dari apa
  Saya peserta baru, apa yang harus saya kerjakan lebih dulu?
  I don't know where to begin
  I'm new here, what do I do first
  which lesson should I start with
  kok bab 2 ga bisa kubuka, masih digembok
  why can't I get into the next module
outline: |
  modul 2 isinya apa
  isi modul 4 apa aja
  modul 1 tentang apa
  di modul 5 belajar apa
  bab 3 membahas apa
  materi modul kedua apa saja
  apa aja yang dipelajari di kursus ini
  kursus ini tentang apa
  kelas ini materinya apa aja
  daftar modul
  daftar isi kursus
  daftar pelajaran di modul 3
  ada modul apa aja
  total ada berapa bab
  modul 2 ada berapa pelajaran
  silabus
  tampilkan kurikulumnya
  susunan materi dari awal sampai akhir
  urutan modulnya gimana
  outline kursus dong
  materi minggu ke 3 apa
  judul-judul pelajaran di bab ini
  topik apa saja yang dibahas di pelatihan ini
  modul konten isinya apa aja
  gambaran isi program ini
  Apa saja pokok bahasan dalam mata kuliah ini?
  what is in module 2
  what is this course about
  show me the syllabus
  course outline
  how many modules are there
  which topics does chapter 3 cover
  what will I learn in this class
  table of contents
  what lessons are in the last module
  list all the modules
  what's covered in the first week
  modul 6 ngebahas apaan
  apa saja isi modul ketiga
  kita bakal belajar apa aja di sini
  pelajaran di bab 1 apa saja
  what does module 5 teach
  isi bab pertama apa
  what do we cover in week 2
summary: |
  ringkas modul 3 ya, aku cuma punya waktu 10 menit
  tolong rangkum bab 2, saya ibu 2 anak jadi susah baca panjang
  rangkuman modul 4 dong, modalku 5jt dan baru mulai
  sum up module 2, I only have 15 minutes
  rangkum modul 1
  rangkumin pelajaran ini
  rangkuman halaman ini dong
  ringkasin bab 3 kak
  ringkasan materi tentang harga
  tolong ringkas pelajaran list
  buatkan ringkasan modul terakhir
  bikin rangkuman buat belajar ujian
  inti pelajaran ini apa
  intinya apa sih materi ini
  inti dari modul 2 apa
  poin-poin utama halaman ini
  apa aja poin pentingnya dari bab ini
  kesimpulan modul 3
  simpulkan bacaan ini
  versi singkat materi ini dong
  males baca, ceritain singkat isinya
  halaman ini ngomongin apa sih singkatnya
  garis besar pelajaran email
  ikhtisar bab pertama
  rekap materi modul 4
  summary materi ini dong
  bikinin catatan singkat dari pelajaran ini
  resume bab 2
  yang wajib diingat dari modul ini apa
  jadiin 5 poin aja materi ini
  Saya membutuhkan intisari pelajaran ini.
  summarise this page
  summarize module 2
  give me a summary of the lesson on loops
  tl;dr of this lesson
  what are the main points of this chapter
  what's the gist of this page
  quick recap of module 1
  make me a cheat sheet for this module
  apa poin penting pelajaran ini
  ringkasin materi funnel dong
  rangkum semua yang ada di modul iklan
  singkatnya bab ini tentang apa
  sum up chapter 4
  condense this lesson into bullet points
  jelaskan modul 3
  jelasin isi pelajaran ini dong
  explain this lesson
news: |
  ada pengumuman ga
  pengumuman terbaru apa
  ada pengumuman apa hari ini
  lihat pengumuman
  pengumuman
  cek pengumuman dong
  pengumuman terakhir isinya apa
  di mana aku bisa baca pengumuman
  ada info terbaru ga kak
  ada info baru dari mentor?
  ada kabar terbaru dari kelas?
  minggu ini ada pemberitahuan apa
  apakah ada pemberitahuan baru
  aku ketinggalan info apa aja
  ada update dari admin ga
  mentor ngumumin apa kemarin
  apa yang diumumkan tadi
  ada berita baru di kelas ini?
  Mohon informasi pengumuman terkini.
  tampilkan semua pengumuman
  udah ada pengumuman lagi belum
  info terkini kursus ini apa
  ada woro-woro ga
  kemarin ada pengumuman ya?
  any announcements?
  are there any new announcements
  what's the latest announcement
  show me the announcements
  did I miss any notices
  any news from the course team
  what did the mentor announce
  any updates for our class this week
