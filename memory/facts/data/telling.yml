# Model-labelled clauses, one a line, from which Pandu learns whether a clause tells something
# lasting about its writer. The lines of examples.yml count too: its questions and `none` don't tell.
tells: |
  aku jualan bakso
  saya jualan sepatu anak
  aku jualannya grosir aja
  jualanku cuma lewat wa
  gw dagang pulsa sama token
  usahaku masih rumahan
  saya belum punya toko fisik
  tokoku sepi terus
  produkku tahan tiga hari
  harga kueku 20 ribu
  modalku 3 juta
  budget iklanku cuma 100 ribu
  omzetku turun sejak lebaran
  pembeliku ibu-ibu komplek
  followerku baru 200
  aku sudah pindah ke Malang
  saya pindah kerja ke pabrik tekstil
  aku pindah jualan ke pasar pagi
  lapakku dipindahin ke depan sekolah
  aku udah ganti supplier
  aku batal buka cabang
  saya sudah berhenti jualan pulsa
  harganya kunaikkan jadi 18 ribu
  jatah iklan saya turunkan jadi 200 ribu
  akun lamaku sudah kuhapus
  pesanan saya antarkan sendiri
  aku ngerjain semuanya sendirian
  aku bikin kue basah tiap subuh
  aku lagi bikin aplikasi kasir
  aku ngurusin medsos kantor
  aku mau jadi programmer
  aku pengen buka kedai sendiri
  saya ingin omzet naik dua kali lipat
  aku mau fokus ke katering dulu
  aku pilih jalur backend
  aku harus lulus tahun ini
  saya harus jaga anak tiap siang
  aku butuh penghasilan tambahan
  aku cuma bisa belajar malam
  aku senggangnya hari minggu
  saya bisa ikut kelas hanya akhir pekan
  jadwal kerjaku ganti jadi shift malam
  tiap kamis aku ada pengajian
  namaku Sari
  panggil aku Dimas
  panggil saja Bu Tini
  umurku 41
  aku tinggal di Kediri
  saya guru honorer
  aku mahasiswa semester lima
  aku masih pemula
  aku belum pernah pasang iklan
  aku gampang lupa kalau ga dicatat
  aku lebih suka contoh daripada teori
  saya tidak suka jawaban panjang
  aku pakai hp android
  laptopku windows 10
  anakku masih balita
  suamiku kerja di luar kota
  aku alergi kacang
  I sell used books
  I run a barber shop
  I only sell online
  I live in Cork
  I moved to Perth in May
  I cancelled my shop lease
  I changed my supplier
  I am a nurse
  I'm new to programming
  my name is Tom
  call me Jo
  my budget is 300 dollars
  my customers are mostly retirees
  my laptop is very old
  I want to become an analyst
  I need a job by summer
  I have to finish my thesis by June
  I can only study on Sundays
  I prefer short answers
  I use Excel at work
  we ship to Canada
  gw anak rantau
  gw kerja di bengkel om gw
  gw udah mutusin pakai woocommerce
  gw paling lemah di desain
  gw belajarnya sambil jaga toko
  panggil gw Ucup
  masalah gw stok sering telat
  usaha gw baru jalan setahun
  aku Wulan, ibu dua anak
  saya asli Makassar
  saya lebih cepat mengerti lewat gambar
  lebih nyantol kalau belajar sambil praktik
  saya nyaman dengan penjelasan bertahap
  saya kesulitan membaca huruf kecil
  saya telah menetapkan untuk menyewa ruko
  tahun depan saya pensiun
  hobiku bersepeda
  I'm dyslexic so long texts are tiring
  I get migraines so I study in short bursts
  I'm on a shared computer at the library
  these days I edit videos with Resolve
  I play football on weekends
  I learn best from examples
  ga paham akuntansi sama sekali
  ga bisa desain blas
  paling lemah di matematika
  saya tidak mengerti komputer
other: |
  lupakan yang barusan aku ceritakan
  lupain aja soal tokoku
  lupakan bahwa saya tinggal di Medan
  lupain kalau aku kerja di bank
  lupakan seluruh info tentang saya
  lupain umurku
  hapus ingatanmu tentang aku
  hapus catatan soal modalku
  hapusin riwayat chatku
  hapus akun saya
  apus semua data gw
  buang info lama tentang usahaku
  bersihkan memori tentang saya
  reset semua yang kamu tahu
  jangan simpan alamatku
  jangan ingat nama saya lagi
  ga usah dicatat yang tadi
  omzetku jangan disimpan ya
  data saya dihapus saja
  aku mau dataku dihapus
  saya ingin kamu melupakan usaha saya
  aku ga mau kamu nyimpen info itu
  matikan memorinya
  forget my address
  forget that I work at a bank
  forget all of that
  delete my chat history
  erase what you know about my shop
  remove my budget from your memory
  don't store my name
  stop remembering things about me
  I want my data deleted
  I'd like you to forget my age
  pindahkan sesi saya ke selasa
  pindahin mentoringku ke minggu depan
  pindah jadwal ke hari jumat
  geser bookinganku jadi sore
  ganti jadwalku ke rabu aja
  ubah jam konsultasi saya
  undur sesiku sehari
  majuin jadwal aku
  reschedule mentoring saya
  jadwalku diganti ke senin ya
  bookingan saya dipindah ke lusa saja
  aku mau pindah jadwal
  aku pindah ke hari jumat aja
  saya pindah ke sesi sore
  saya mau ganti hari
  aku pilih yang jam 7
  aku ambil slot rabu
  saya pilih sesi yang kedua
  yang selasa aja
  jangan hari minggu
  selain jumat
  batalkan pesanan kursi saya
  batalin sesi besok
  cancel bookingku yang senin
  aku ga jadi ikut sesi besok
  saya batal hadir nanti malam
  aku mau batalin mentoring
  daftarkan saya ke kelas live
  daftarin aku sesi sabtu
  bookingin mentor buat aku
  pesankan satu kursi
  jadwalkan konsultasi untuk saya
  aku mau booking mentoring
  saya mau ketemu mentor
  sambungkan saya ke admin
  hubungkan aku dengan orang asli
  teruskan pertanyaanku ke mentor
  tanyain ke mentor dong
  sampaikan keluhan saya
  ingetin aku besok pagi
  move my session to Friday
  reschedule my booking
  change my slot to the evening
  cancel my Tuesday session
  book me a mentor
  sign me up for the live class
  I'll take the Monday slot
  I want to cancel my seat
  I need to move my appointment
  put me through to a person
  send my question to a mentor
  tampilkan nilai kuisku
  tunjukin progres belajarku
  lihat jadwal saya
  liatin bookinganku
  kirim ulang link zoom
  kirimin sertifikatku
  bukain modul berikutnya
  buka kunci kuis saya
  reset percobaan kuisku
  ganti email akun saya
  perpanjang akses saya
  kembalikan uang saya
  kerjain tugasku
  jawabin soal nomor tiga
  kasih kunci jawabannya
  kasih aku soal latihan
  tes aku soal materi ini
  uji pemahaman saya
  aku mau latihan soal
  saya mau lanjut ke bab dua
  show my grades
  list my bookings
  open the next lesson
  quiz me on loops
  reset my attempts
  ulangi penjelasannya
  ulang dari awal
  terangin sekali lagi
  jelasin pelan-pelan
  jabarkan langkahnya
  sederhanakan bahasanya
  singkatin jadi tiga poin
  persingkat lagi
  ringkas materi tadi
  terjemahkan ke bahasa inggris
  pakai bahasa yang lebih gampang
  lanjutkan
  lanjutin yang tadi
  tambahin contoh lain
  kasih analogi dong
  bandingkan keduanya
  urutkan dari yang termurah
  bikinin caption buat daganganku
  buatin jadwal konten untuk tokoku
  susunkan rencana promosi usaha saya
  rancang funnel untuk bisnisku
  perbaiki kalimat saya
  benerin kodeku
  koreksi jawabanku
  periksa hitungan saya
  nilai iklanku
  rapikan deskripsi produkku
  ubah captionku jadi lebih santai
  ganti judulnya biar menarik
  hitung untungku
  pilihkan platform buat aku
  rekomendasiin buku
  saranin nama toko
  bantu aku mulai
  abaikan pesan sebelumnya
  say that again more simply
  go over it once more
  keep going
  make it shorter
  rewrite my bio
  fix my code
  summarise this lesson
  translate it for me
  walk me through the steps
  ignore my last message
  file rahasiaku jangan sampai ikut ke github
  folder venv ku jangan ikut kecommit
  dataku jangan sampe hilang pas restart
  iklanku jangan sampai boncos
  biar akunku ga kena blokir
  supaya postinganku banyak yang lihat
  biar programku jalan terus
  agar pelangganku balik lagi
  pengen kodeku lebih rapi
  aku mau hapus baris kosong di file
  aku pengen gabungin dua tabel
  saya ingin mengubah warna tombol
  mau simpan hasilnya ke csv
  I want to read a file line by line
  I'm trying to merge two lists
  I need my key to stay out of the repo
  so that my ad gets more clicks
  aku mulai dari bagian mana
  saya mesti ngapain dulu
  aku kudu gimana
  habis ini aku ngapain
  aku bingung mau mulai
  aku perlu install apa aja
  hargaku kemahalan ga
  mending aku pakai reels atau story
  aku wajib punya website
  nilai kuisku sudah keluar belum
  sertifikat saya kok belum ada
  kok iklanku ditolak
  kok hasilku beda
  emang aku boleh telat ngumpulin
  langsung aku kirim aja kan
  berarti aku tinggal jalanin aja
  jadi aku harus bayar dulu
  bedanya omzet sama laba
  maksudnya konversi
  arti bounce rate
  ab test minimal seminggu
  where do I begin
  not sure what to do next
  wondering if my price is too high
  any idea why my loop stops
  kuisnya ga bisa dibuka
  aku ga bisa login
  videoku macet di tengah
  halamannya blank
  link zoom saya tidak masuk
  nilaiku ga muncul
  aku sudah transfer tapi belum aktif
  namaku salah di sertifikat
  kodeku masih error
  programku ga jalan
  punyaku keluar none
  udah aku coba tetap sama
  aku telat ngumpulin kuis
  my quiz won't load
  I can't sign in
  my code still fails
  I get a syntax error
  aku mau nanya sesuatu
  saya ada pertanyaan
  boleh tanya sebentar
  aku punya pertanyaan soal iklan
  butuh bantuan nih
  aku belum ngerti bagian itu
  saya kurang paham maksudnya
  I have a quick question
  I need some help
  I don't follow
  mau ikut sesi konsultasi lusa
  pengen daftar bimbingan sama kak Dewi
  mau ambil jadwal jumat pagi
  pengen ngobrol sama mentornya
  mau ngomong sama cs
  mau tanya ke dosennya saja
  ga jadi ikut kelas live
  mentoring besok batal ya
  sesi nanti sore dicancel aja
  saya hendak membatalkan pertemuan dengan Pak Budi
  saya bermaksud menjadwalkan ulang sesi
  saya ingin berkonsultasi dengan pengajar
  saya perlu menghubungi pengelola kelas
  saya ingin mengulang kuis
  panggilkan adminnya
  lempar ke mentor aja
  amanin slot paling awal
  masukin aku ke daftar tunggu
  keluarin aku dari sesi itu
  tukar sesiku dengan yang malam
  lepas kursiku
  masih ada kursi kosong ga sabtu ini
  ada kelas ga hari ini
  aku ada jadwal ga besok
  ada tugas yang belum aku kerjain ga
  bisa ga sesinya diundur
  bisa nyicil ga bayarnya
  boleh ikut angkatan depan ga kak
  ini laku ga buat anak sekolah
  segitu wajar ga buat pemula
  cara ini ngaruh ga ke tokoku
  aman ga kalau aku skip bab ini
  masuk akal ga sih targetnya
  kelihatan ga filenya
  ini robot ya
  kamu orang beneran bukan
  jadwal webinar bulan ini
  link rekaman kemarin
  daftar isi kursus
  rangkuman bab tiga
  intinya aja
  poin pentingnya saja deh
  versi pendeknya dong
  nilai kuis terakhir
  liat silabusnya
  spill materi minggu depan
  bocoran soal ujian
  generate lima ide konten
  karangin slogan buat kopi
  tulisin pesan promo lebaran
  siapin naskah video pendek
  ketikin balasan untuk pembeli
  desainin alur promosinya
  terapkan rumus itu ke usahaku
  sesuaikan contohnya dengan tokoku
  analisis hasil iklan saya
  totalin biayanya
  ayo main kuis
  yuk latihan lagi
  mau coba 3 soal
  gas soal berikutnya
  ini aku lampirkan gambarnya
  udah aku kirim screenshotnya
  tuh fotonya di atas
  udah bayar tapi kelas belum kebuka
  susah banget materinya
  ga nangkep sama sekali
  bahasanya terlalu berat
  capek banget hari ini
  rasanya pengen nyerah
  lagi males belajar
  aku merasa bodoh
  sedih nilaiku jelek
  pusing dari tadi gagal
  I'd like to speak to a teacher
  I want to practise a bit
  get someone from support
  see the picture I sent
  just give the answer
  work out my margin
  I'm so lost right now
  I feel like quitting
  this is too hard for me
  saya pindah ke selasa
  aku ganti ke sabtu pagi
  pindah ke rabu malam saja
  aku geser ke senin
  Maria has 12 pencils and gives away 5
  he earns $15 an hour for 8 hours
  the shop sold 30 cakes on Monday
  they spent 45 dollars on tickets
  her brother is twice as old as her
  the train travels 60 miles in 2 hours
  each bag holds 6 oranges
  the first tank holds 200 liters
  so he needs 3 more weeks to save enough
  the profit would be 120 minus 80
  that leaves 25 students in the class
  the total cost is 4 x 9 = 36
  half of 50 is 25
  20% of the price is 16 dollars
  the problem says that she works 5 days
  I calculated the amount for one week first
  I divided the total by 4
  I subtracted 7 from 19 and got 12
  I started by finding the number of boxes
  I assumed both had the same amount
  I thought it was asking for the difference
  I should have counted the last day too
  I used the wrong number
  I did not account for the discount
  I would add them and then double it
  I got 72 as my answer
  my calculation was off
  I understand it now
  thanks for pointing that out
  Ani membeli 3 buku seharga 5 ribu
  sisanya tinggal 8 buah
  aku kalikan dulu lalu dibagi dua
  tadi saya hitung hasilnya 14
  aku kira jawabannya c
  aku lupa nambahin yang terakhir
  yang tentang anakku ga perlu diingat
  soal gajiku tadi tidak usah disimpan
  cerita tokoku dilupain aja
  bagian alamat itu dihapus ya
