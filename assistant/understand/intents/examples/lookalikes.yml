# Questions on a subject that share words with another kind, one a line. They are model-written.
question: |
  data pelanggan boleh disimpan berapa lama
  cara menyimpan data pembeli dengan aman
  apakah website perlu kebijakan privasi
  cara hapus data di dictionary
  cara hapus semua data dari list saya
  data variabel disimpan di mana
  cara balas chat pelanggan
  cara unduh data laporan iklan
  how do I delete rows from my data
  where is the training data stored
  how do I download the dataset
  what is differential privacy
  cara menulis pengumuman promo yang menarik
  kapan sebaiknya mengumumkan kenaikan harga ke pelanggan
  ada fitur baru apa di python 3.12
  ada tren terbaru di pemasaran digital?
  cara update info toko di google maps
  how do I announce a new product
  apa harapan pelanggan terhadap layanan kita
  apa itu angka harapan hidup
  kapan jadwal posting terbaik
  cara menyusun jadwal konten
  jam berapa audiens paling aktif
  hari apa yang bagus buat kirim email
  cara menjadwalkan postingan otomatis
  cara menjadwalkan script tiap hari
  kapan sebaiknya live jualan
  tips live streaming biar rame
  cara bikin webinar untuk cari leads
  cara bikin link wa
  taruh link di bio gimana
  cara merekam video pakai hp
  apa itu sesi di google analytics
  apa itu kelas di python
  kelas turunan itu apa
  apa itu mentoring dalam manajemen
  jadwal imunisasi bayi kapan saja
  cara ambil tanggal dan jam sekarang
  what is the best time to post
  how do I schedule a cron job
  what is a session cookie
  when should I send the next email in a sequence
  When is the festival held?
  When does parliament meet?
  cara bikin sistem booking online
  cara memesan iklan di marketplace
  cara daftar akun google bisnis
  cara membuat janji temu dengan calon klien
  how do hotels increase direct bookings
  what is a time slot in scheduling
  cara membatalkan pesanan
  pembeli batalin order, gimana
  cara membatalkan commit
  cara menghentikan iklan yang sedang jalan
  kenapa pelanggan berhenti langganan
  cara hapus kampanye
  how do I reduce cancellations
  what should a cancellation email say
  how to cancel a thread
  cara menghitung nilai rata-rata
  cara mencari nilai terbesar di list
  cara ambil nilai dari dictionary
  apa itu nilai pelanggan
  nilai variabelku kok berubah
  skor kualitas iklan itu apa
  skor akurasi yang bagus berapa
  cara bikin kuis interaktif di story
  cara membuat program kuis sederhana
  apa tugas seorang manajer
  cara mengulang kode 5 kali
  batas waktu promo sebaiknya berapa lama
  what is an F1 score
  how is lead scoring done
  how do I retry a failed request
  What was the final score of the match?
  What exam must lawyers pass?
  kenapa hasil perhitungan float salah
  kesalahan umum pemula saat beriklan
  kenapa prediksi modelku salah terus
  apa yang salah dengan clickbait
  cara menjawab pertanyaan calon pembeli
  cara jawab chat yang nanya harga
  apa itu kunci utama di database
  what are common mistakes in pricing
  why is my output wrong
  how should I answer customer objections
  cara dapat review dari pembeli
  kapan iklan perlu dievaluasi
  apa kelemahan decision tree
  metrik apa yang harus saya pantau
  apa yang perlu dicek sebelum iklan tayang
  apa yang harus saya siapkan sebelum jualan
  what should I track in analytics
  what is a code review
  cara tes iklan
  apa itu uji a/b
  cara menguji hipotesis
  cara bikin unit test
  cara melatih model
  latihan apa untuk otot punggung
  pertanyaan apa yang ditanyakan saat survei pelanggan
  how do I test a landing page
  what is a test set
  what questions should I ask in a customer interview
  cara memantau perkembangan kampanye
  cara membuat progress bar
  setelah dapat leads selanjutnya apa
  file terkunci tidak bisa dibuka kenapa
  how does a lock work in threading
  what comes after the awareness stage
  apa itu modul di python
  cara membuat modul sendiri
  modul math isinya fungsi apa aja
  modul os buat apa
  beda modul dan package
  modul random cara pakainya
  kenapa modul tidak ditemukan saat import
  isi landing page apa aja
  email sambutan isinya apa
  apa itu kurikulum merdeka
  materi itu tersusun dari apa
  what is in the collections module
  what does a marketing plan contain
  What subjects are taught at the university?
  cara menulis ringkasan eksekutif
  cara merangkum data dengan pivot
  apa itu inti atom
  apa poin penting dalam membuat iklan
  cara menarik kesimpulan dari data
  what is text summarization
  how do I get summary statistics
  cara menyederhanakan pecahan
  cara paling gampang bikin website
  contoh program sederhana
  what is simple linear regression
  what is a confusion matrix
  contoh funnel
  contoh buyer persona
  contoh penerapan machine learning
  contoh strategi untuk usaha kecil
  strategi apa yang cocok untuk umkm
  cara mempromosikan proyek open source
  cara mengukur apakah iklan saya berhasil
  bagaimana saya tahu siapa target pasar saya
  kenapa iklan saya ga ada yang klik
  websiteku ga muncul di google kenapa
  followerku ga nambah2 kenapa ya
  how do I get more people to open my emails
  how do I find users for my project
  cara menulis caption yang baik
  cara bikin headline
  gimana bikin copy iklan yang menjual
  contoh caption yang bagus seperti apa
  ciri tulisan yang baik apa
  cara mengecek copy sudah bagus atau belum
  panjang caption idealnya berapa
  ada template email ga
  cara menulis ke file
  bikin list kosong gimana
  buat apa hashtag
  apa itu umpan balik
  how do I write a good headline
  what makes a call to action effective
  how to collect customer feedback
  write to a file in python
  cara hitung margin
  rumus ctr apa
  ngitung harga pokok gimana
  hitung jumlah elemen list
  aturan 80/20 itu apa
  apa arti roas 4
  ctr 1% termasuk rendah ga
  budget 50rb sehari cukup ga
  video 15 detik atau 60 detik yang lebih bagus
  apa itu error 404
  what is the formula for ROI
  what does 2 ** 8 return
  is a 20% open rate good
  cara ambil screenshot di laptop
  cara foto produk yang bagus
  ukuran foto untuk iklan
  cara menampilkan gambar dengan python
  boleh pakai screenshot testimoni buat iklan?
  gambar atau video yang lebih efektif
  how does image classification work
  what image size works best for ads
  iklanku mati
  iklan saya tiba-tiba mati padahal saldo ada
  kapan iklan harus dimatikan
  laptopku mati pas install
  aplikasiku mati sendiri
  cara mematikan proses
  cara membunuh proses yang hang
  obat untuk membunuh bakteri
  apa itu stok mati
  kenapa laut mati asin
  kapan Cut Nyak Dien meninggal
  bagaimana Hitler mati
  apa itu hukuman mati
  apa itu siklus hidup produk
  berapa lama kucing bisa hidup
  cara mengakhiri perulangan
  cara mengakhiri email dengan sopan
  apa itu depresi ekonomi
  apa saja faktor risiko depresi
  Kapan Jepang menyerah kepada sekutu?
  cara memotivasi karyawan
  cara mengatasi audiens yang bosan
  my ad is dead, no impressions
  how do I kill a process
  my kernel keeps dying
  how do I end a loop
  How did the emperor die?
  what is a dead link
  what is ad fatigue
  when should I give up on a keyword
  apa itu chatbot
  apa itu kecerdasan buatan
  cara bikin bot telegram
  bisa pakai ai buat bikin konten?
  cara pasang balasan otomatis di wa
  apakah robot bisa berpikir
  siapa pencipta python
  how do chatbots work
  can a machine pass for a human
  cara menghubungi influencer
  cara follow up pelanggan lewat wa
  cara menambah admin di halaman facebook
  cara jadi customer service yang baik
  cara mengumpulkan nomor kontak pelanggan
  cara mencari mentor bisnis
  cara meneruskan argumen ke fungsi
  Siapa guru Aristoteles?
  how do I pass a list to a function
  how should support handle complaints
  What do teachers do in a classroom?
  metode pembayaran apa yang sebaiknya disediakan toko
  cara bayar iklan facebook
  pembayaran iklan gagal kenapa
  cara menagih pelanggan yang telat bayar
  kebijakan refund toko sebaiknya gimana
  cara membuat invoice untuk pembeli
  cara mengurus sertifikat halal
  apa itu sertifikat digital
  apa itu batch size
  apa itu transfer learning
  apa itu analisis kohort
  akun instagramku kena blokir gimana
  akun iklanku dinonaktifkan
  akun tokoku dibanned, cara balikinnya
  cara ganti ke akun bisnis
  cara bikin password yang kuat
  cara membuat fitur login
  bagaimana developer open source dibayar
  how do I recover failed payments from customers
  what is a TLS certificate
  how do I hash a password
  my ad account got suspended, what now
  How much is tuition at private schools?
  cara biar merek mudah diingat
  cara program mengingat data sebelumnya
  apa itu recall dan precision
  apa tujuan pemasaran
  apa itu bisnis model
  how does computer memory work
  what is brand recall
  aku mau bikin variabel global
  saya perlu menghapus duplikat
  iklanku ditolak
  outputku kosong
  penjualanku turun bulan ini kenapa
  I get a syntax error
  I need to merge two tables
  sertifikat https itu buat apa
  sertifikat bpom wajib ga buat jualan
  apakah sertifikasi memengaruhi kepercayaan pembeli
  modul json fungsinya apa
  modul re dipakai untuk apa
  isi modul sys apa aja
  what does the itertools module do
  aku bingung bedanya class sama object
  belum paham apa itu margin
  I'm confused about when to use a tuple
  mau tanya soal hashtag
  nanya soal looping dong
  soal harga, gimana nentuinnya
  iklan video cocok untuk produk apa
  boleh ga beli email list
  tokoku baru, boleh langsung iklan ga
  aku belum punya produk, bisa mulai riset dulu ga
  dataku ada yang kosong, diisi apa
  aku punya 2 list, gabunginnya gimana
  webku lambat, ngaruh ke ranking ga
  saya pakai windows, cara install python gimana
  aku ga pede ngomong di video, ada cara lain ga
  takut iklannya rugi, cara batasi biayanya gimana
  capek bales chat satu2, bisa diotomatiskan ga
  "self" di python itu apa
  apa arti "call to action"
  muncul tulisan "permission denied", maksudnya apa
  kenapa ini error: print("a" + 1)
  pertanyaan: apa itu engagement
  what does "churn" mean
  I have a column with missing values, how do I fill them
  siapa orang pertama yang ke bulan
  siapa nama ayah Soekarno
  kapan manusia purba muncul
  mesin uap ditemukan oleh siapa
  ubah list jadi string
  tulis data ke excel caranya
