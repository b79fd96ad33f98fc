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
  review produk itu ngaruh ke penjualan ga
  laporan iklan perlu direview tiap hari ga
  kapan tagihan kartu kredit jatuh tempo
  isi kartu stok apa aja
  kartu peserta saya hilang gimana
  kartu ucapan buat pembeli perlu ga
  cara bikin flashcard pakai python
  ulangan harian bobotnya berapa
  how do I ask customers for reviews
  what is spaced repetition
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
  di mana mengurus sertifikat halal
  syarat dapat sertifikat pirt apa saja
  cara download sertifikat ssl dari hosting
  kenapa sertifikat ssl websiteku belum aktif
  sertifikat tanah bisa jadi jaminan modal usaha?
  where is the server's certificate stored
  how do I get a code signing certificate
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
  aku lupa rumus margin
  lupa cara bikin list
  aku lupa bedanya debit dan kredit
  lupa nyimpen file, bisa dikembaliin ga
  lupa masukin ragi ke adonan, masih bisa diselamatkan?
  saya lupa mencatat transaksi bulan lalu, jurnalnya gimana
  lupa password instagram toko gimana
  lupa password database postgres
  biar pelanggan ga lupa sama merek kita gimana
  jangan lupa titik koma itu berlaku di python ga
  I forgot how to write a for loop
  I keep forgetting irregular verbs, any tips
  what is a forget gate
  how do I make git forget a file
  cara hapus variabel dari memori
  hapus semua baris yang kosong
  cara hapus cache browser
  cara reset index dataframe
  cara hapus data pelanggan ganda di excel
  cara menyembunyikan api key biar ga ikut ke github
  password di kode amannya disimpan di mana
  data pembeli bocor, apa yang harus dilakukan toko
  boleh ga nyebar nomor pelanggan ke reseller
  closing lewat chat biar cepat gimana
  dataku ga seimbang, modelnya jadi bias ga
  my customer data has duplicates, how do I clean it
  cara pindahin file ke folder lain
  pindah dari shopee ke website sendiri worth it ga
  cara geser elemen list ke kanan
  cara ganti jadwal tayang iklan
  ubah jadwal posting ngaruh ke jangkauan ga
  pelanggan salon minta ganti jadwal terus, aturannya gimana
  pindah buku antar rekening dicatat gimana
  how do I move a column in pandas
  how do I switch branches
  kodeku error pas dijalankan
  python ga bisa dibuka di cmd
  vscode ku ga bisa run
  jupyter notebook loading terus
  pip install gagal terus
  file csv ga bisa dibuka di pandas
  excel ku error #REF
  rumus sum ga jalan
  ads manager ga bisa dibuka
  ga bisa login ke akun google ads
  gagal login github dari terminal
  video reels gagal diupload
  video iklanku ga mau tayang
  website tokoku down
  landing page ku lemot banget
  tombol checkout di webku ga bisa diklik
  link di bio ga bisa dibuka pembeli
  halaman flask ku 404
  gambar ga muncul di html
  grafiknya ga tampil pas plt.show
  form login buatanku ga mau submit
  pixel ga kebaca di situsku
  email promoku ga nyampe ke pelanggan
  ovenku ga mau panas
  aplikasi kasirku error pas cetak struk
  program kuis buatanku error di input
  IndentationError: unexpected indent
  KeyError: 'harga'
  muncul AttributeError NoneType has no attribute append
  fatal: not a git repository
  my script won't run
  my website won't load on mobile
  the import fails with no module named requests
  I can't log in to Mailchimp
  my plot is blank
  my model won't converge
  mau nanya cara bikin neraca
  mau tanya dong, ctr itu apa
  nanya dong bedanya list sama tuple
  aku ada pertanyaan, kenapa roti bisa keras
  boleh nanya ga, pajak umkm berapa persen
  bisa bantu jelasin apa itu funnel
  bantu aku pahami rekursi dong
  bantuin cara install numpy
  tolong dong cara bikin pivot table
  mau tanya soal iklan, budget minimalnya berapa
  tentang penyusutan, metode garis lurus itu gimana
  can you help me understand recursion
  quick question, what is a p-value
  I have a question about pricing: how do I set a margin
  I need help with merging two dataframes
  mau belajar seo mulai dari mana
  bikin toko online mulainya dari mana
  bingung nentuin harga jual
  bingung milih warna logo
  index list mulai dari berapa
  where do I start with data cleaning
  pembeli kirim bukti transfer palsu, cirinya apa
  customer ngirim foto struk, perlu cek mutasi dulu ga
  pelanggan minta refund, harus dikasih?
  pembeli mau bayar nyicil, risikonya apa
  pelanggan udah transfer tapi barang habis, bilangnya gimana
  cicilan bank dicatat di akun apa
  cara menghitung angsuran pinjaman
  invoice sama kuitansi bedanya apa
  uang muka dari pelanggan masuk pendapatan bukan
  retur dan pengembalian dana jurnalnya gimana
  biaya admin marketplace berapa persen
  canva pro bayar berapa
  daftar merek dagang biayanya berapa
  google colab gratis atau bayar
  masa berlaku sertifikat halal berapa lama
  token akses kedaluwarsa, cara refreshnya
  kasih diskon berapa biar ga rugi
  aku mau jual kursus online, harganya ditentukan gimana
  how do I record a refund in the books
  should I offer instalments to my clients
  berapa lama tes iklan harus jalan
  split test butuh berapa hari
  uji rasa produk perlu berapa orang
  tes pasar dulu atau langsung produksi
  nilai sisa aset itu apa
  nilai p di bawah 0.05 artinya apa
  skor r2 ku 0.4, jelek ya
  akurasi data latihan tinggi tapi data tes rendah kenapa
  bikin program konversi nilai ujian ke huruf gimana
  tugasku disuruh bikin kalkulator, mulai dari fungsi apa
  ada tugas bikin jurnal penutup, langkahnya apa
  cara bagi tugas ke anggota tim
  apa itu rubrik penilaian
  cara memberi feedback ke karyawan
  tugas admin toko online apa saja
  cara menyimpan draf postingan
  kriteria iklan yang bagus apa
  what is an assignment statement
  how does variable assignment work
  cara review pr di github
  pr ku belum di-merge juga, harus gimana
  deadline lapor spt kapan
  cara bikin countdown deadline di python
  jawaban yang pas kalau pembeli bilang mahal apa
  kunci sukses jualan online apa
  cara jawab pertanyaan interview tentang kelemahan
  cara mengolah jawaban kuesioner
  cara bikin kunci jawaban otomatis di google form
  cara cek jawaban user di program tebak angka
  bikin kuis berhadiah buat follower efektif ga
  cara ngerjain soal cerita persamaan linear
  tips mengerjakan soal reading toefl
  opsi mana yang dipilih pas install git
  pilih cpc atau cpm buat awareness
  what's the best way to answer a negative review
  how do I answer essay questions well
  what kind of questions are on the exam
  is the final cumulative
  is the midterm open book
  how are the exams weighted
  what is the grading scale
  is the class curved
  what counts as cheating
  can I work with a friend on the problem sets
  are we allowed to use AI tools for essays
  what is the late work policy
  does attendance count toward the grade
  how do I dispute a grade
  what are the prerequisites
  can non-majors take this class
  do I have to buy the lab manual
  is an older edition of the book fine
  which building is the lab in
  what accommodations are there for disabilities
  what chapters does the second midterm cover
  is there a dress code for labs
  how is participation graded
  jam berapa batas pesanan dikirim hari yang sama
  toko sebaiknya buka hari minggu ga
  kirim broadcast senin pagi atau jumat sore
  cara nampilin nama hari dari tanggal
  bikin class jadwal di python gimana
  adonan didiamkan semalam bisa dipanggang besok pagi?
  tutup buku tiap tanggal berapa
  cara gambar lingkaran pakai turtle
  gambar grafikku kepotong pas disimpan
  foto produkku gelap, ngakalinnya gimana
  screenshot ulasan pembeli bagusnya ditaruh di mana
  foto nota cukup ga buat bukti pembukuan
  pembeli kirim ss bukti transfer, udah boleh diproses belum
  pelanggan ngirim screenshot komplain, balesnya gimana
  supplier kirim foto barangnya doang, langsung bayar aja?
  klien kirim ss chat orang lain, aku boleh posting?
  kalau customer minta dikirimin foto asli, harus aku kasih ya
  reseller kirim ss resi, aku catat di mana
  a buyer sent a screenshot as proof of payment, is that enough
  capek input data manual, ada cara cepat?
  tenaga sendiri dihitung biaya ga
  malu nawarin ke teman, cara mulainya gimana
  ga enak nagih utang ke pelanggan
  aku ga jago desain, pakai aplikasi apa
  aku lemah matematika, statistik dasar apa yang wajib
  males bikin konten tiap hari, bisa distok?
  I'm nervous about presenting, how do I prepare
  cara mematikan ragi
  ragiku mati ya kalau ga berbusa
  cara bunuh kuman di talenan
  jariku kena pisau pas motong, teknik yang aman gimana
  grup wa pelangganku mati suri
  komunitasnya udah mati, cara menghidupkannya
  proses anak dibunuh kalau induknya mati?
  perang harga itu bunuh diri ga sih buat usaha kecil
  aku mau mengakhiri kerja sama dengan supplier
  aku pengen hilangin baris duplikat
  pelanggan ngancam kasih bintang satu
  programnya gantung ga selesai2
  what is programmed cell death
  why did Socrates drink poison
  I want to end the program early
  kata "gratis" di subjek email bikin masuk spam ga
  kalimat "she has gone" itu tenses apa
  "3" + "4" hasilnya apa
  2 sdm itu berapa gram
  kenapa 0.1 + 0.2 ga sama dengan 0.3
  omzet 10jt kok kasnya cuma 2jt, kenapa bisa
  ngapain belajar sql kalau udah ada excel
  akun shopee ku ga bisa masuk
  ga bisa login instagram toko
  wordpress ku ga bisa login admin
  starter sourdough ku mati ga kalau ditinggal seminggu
  bakteri mati di suhu berapa
  mesin kasirku mati total
