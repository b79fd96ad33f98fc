# Examples of how each topic of topics.yml is told and asked for, one a line. A topic is learnt from
# their meaning and words, so one example stands for many phrasings. `none` is about nobody.
business: |
  aku jualan jus buah
  saya jualan celana dan jaket
  sekarang aku jualan mainan anak
  sekarang saya jual sandal
  gw jualan aksesoris motor
  aku jual tanaman hias
  saya berjualan madu hutan
  skrg dagang buku bekas
  I sell phone cases
  now I sell jewellery
  udah ganti usaha, sekarang bikin roti
  lagi jualan bakso keliling
  we do organic baby food
  usaha apa yang saya tekuni?
  what is my product range?
  jualan keripik pedas sama basreng
  usaha laundry kiloan
  buka salon rumahan
  lagi ngerintis katering harian
  dagang sembako di kampung
  bikin tas rajut handmade
  jasa servis ac dan kulkas
  reseller skincare sama parfum
  punya konter pulsa
  produksi mebel jati
  fokusnya sekarang di frozen food
  nerima pesanan undangan dan sablon kaos
  ternak ayam petelur
  kami bergerak di bidang travel dan rental mobil
  pegang pemasaran sebuah bimbel
  paling laku menu ayam geprek
  we sell handmade soap
  running a small yoga studio
  our top seller is the sourdough
  bisnisku apa?
  aku jualan apa?
  barang yang saya tawarkan apa?
  usaha saya di sektor apa?
  produk andalan kami apa?
  what do I sell?
  what industry am I in?
  spesialis kue ulang tahun
  andalan kami paket prewedding
  yang paling banyak dipesan nasi tumpeng
  usahanya di bidang percetakan
  nyewain tenda dan kursi
  buka les privat matematika
  budidaya lele dan nila
  jastip barang Korea
  I run a dog grooming service
  freelance wedding photography is the business
  menu terlaris saya apa?
  jasa apa yang kutawarkan?
  apa yang paling laku di tempatku?
  which product sells best for me?
  what line of work is my company in?
brand: |
  rebranding jadi Sekar Ayu
  labelnya Manis Legit
  we rebranded, it is Oak Lane now
  nama usahanya Berkah Jaya
  mereknya Kriuk Mantap
  tokonya dikasih nama Rumah Hijau
  brand diganti jadi Arunika
  akun jualannya @kedaisenja
  warungnya dinamai Bu Tini
  we trade as Northwind
  renamed the shop to Little Fern
  nama tokoku apa?
  merek saya apa?
  usaha kami dinamai apa?
  what is my brand called?
  dikenal dengan nama Sari Laut
  papan namanya tulisannya Maju Terus
  username tokonya rumahrajut.id
  the label is called Moonleaf
  tokoku dikenal dengan nama apa?
  apa nama akun bisnisku?
  what did I name the shop?
customers: |
  I sell to restaurants and offices
  aku jualnya ke anak sekolah
  yang beli rata-rata ibu muda
  pembelinya pekerja kantoran
  sasarannya remaja cewek
  langganan paling banyak warung dan kafe
  yang order biasanya sekolah dan instansi
  ngincer bapak-bapak usia 40an
  kliennya kebanyakan pengantin baru
  yang datang mayoritas turis
  peminatnya pelajar dan mahasiswa
  our clients are small law firms
  mostly retirees buy from us
  siapa pembeliku?
  target pasar saya siapa?
  segmen konsumen kami apa?
  siapa yang sering pesan?
  who is my audience?
  konsumennya kalangan menengah atas
  yang langganan para guru
  kebanyakan yang chat cowok umur 20an
  melayani hotel dan restoran
  pasiennya lansia semua
  we serve first-time parents
  kalangan mana yang beli di aku?
  klien saya dari golongan apa?
  audiens kontenku siapa?
  what kind of people buy from me?
price: |
  aku matok berapa?
  sebungkus 12rb
  dijual 150 ribu per lusin
  harganya mulai 25rb
  tarif sekali datang 80 ribu
  per cup dibanderol 10k
  sekilo dihargai Rp32.000
  satu paket 1,2 juta
  it costs 40 dollars a box
  harga jualku berapa?
  tarif saya berapa?
  produkku dijual berapa?
  how much do I charge?
  ongkos jahit 60rb per potong
  sewanya 200 ribu semalam
  paling murah 5 ribuan
  fee per proyek 3 juta
  my rate is 30 an hour
  berapa yang kupatok ke pembeli?
  ongkos jasa saya berapa?
  what is my rate?
budget: |
  buat iklan cuma ada 300rb
  anggaran pemasaran 2 juta per bulan
  sanggupnya 20 ribu sehari buat ads
  dana promosi terbatas, maksimal sejuta
  bujet dinaikkan jadi 5 jt
  alokasi ngiklan 10 persen dari omzet
  ad spend is 500 a month
  budget iklanku berapa?
  berapa uang yang saya sediakan untuk promosi?
  biaya marketing kami berapa?
  how much can I spend on ads?
  jatah iklan harian 50rb
  cuma berani keluar 100 ribu buat boost
  pengeluaran marketing dibatasi 1,5 jt
  we can put 200 into ads
  pengeluaran iklanku berapa?
  batas belanja promosi saya berapa?
  what is my marketing allowance?
capital: |
  modal awal 5 juta dari tabungan
  mulai usaha pakai uang pesangon
  pinjam bank 25 juta
  masih nyicil utang ke koperasi
  dimodalin mertua
  angsuran tiap bulan 900rb
  hpp per biji 7 ribu
  we raised a small loan
  modalku dari mana?
  saya punya utang tidak?
  berapa simpanan saya?
  kredit usaha saya bagaimana?
  how did I fund the business?
  jual motor buat modal
  dapat hibah dari pemda
  gadai emas buat stok pertama
  tabungan tinggal 2 juta
  used my savings to start
  uang awal usahaku asalnya dari mana?
  cicilan saya apa?
  siapa yang memodali aku?
  do I owe anything?
revenue: |
  omzet 8 juta sebulan
  sehari laku 30 porsi
  pemasukan kotor sekitar 15 jt
  seminggu terjual 70 botol
  gaji UMR
  orderan 200 paket per bulan
  sales were 12k last month
  pendapatanku berapa?
  berapa yang terjual tiap bulan?
  penghasilan saya berapa?
  what is my turnover?
  sebulan dapat 20 klien
  rata-rata 15 transaksi sehari
  penghasilan dari toko 6 jutaan
  we make about 3k a week
  uang masuk tiap bulanku berapa?
  orderanku sehari berapa?
  how much do I bring in?
profit: |
  untungnya cuma 3 ribu per bungkus
  margin sekitar 30 persen
  laba bersih 4 juta
  cuan tipis banget
  we clear 20% on each
  keuntunganku berapa?
  berapa margin saya?
  what is my profit?
  bersihnya tinggal 10 persen
  masih rugi tiap bulan
  baru balik modal
  aku dapat bersih berapa?
  laba saya berapa persen?
  am I profitable?
following: |
  followers tiktok 2 ribu
  pengikut baru 150
  subscriber udah 900
  kontak pelanggan ada 300 nomor
  member grup 80 orang
  our list has 1,200 emails
  pengikutku berapa?
  berapa kontak yang saya punya?
  how many followers do I have?
  audiens youtube 5 ribuan
  daftar email 700 alamat
  akunku diikuti berapa orang?
  sebesar apa audiens saya?
  how big is my list?
results: |
  pembeli yang balik lagi sekitar 20%
  balas chat rata-rata 10 menit
  cpc sekitar 900 perak
  roas bulan lalu 2,5
  konversinya cuma 1 persen
  views reels rata-rata 300
  rating toko 4,8
  engagement turun ke 2%
  biaya per lead 30rb
  ulasan bintang lima ada 60
  ctr mentok 1,2%
  open rate is 18%
  performa iklanku berapa?
  hasil kampanye saya bagaimana?
  angka konversi kami berapa?
  penilaian toko saya berapa?
  how are my ads performing?
  biaya per pembelian 45 ribu
  jangkauan postingan 2 ribuan
  closing rate 1 dari 10
  bounce rate 70 persen
  biaya per klikku berapa?
  reputasi tokoku di ulasan bagaimana?
  what is my conversion rate?
channel: |
  aku jualannya offline saja
  jualan eceran sama partai besar
  saya berjualan dari rumah ke rumah
  sekarang jualan pakai gerobak dorong
  jualannya sistem pre-order
  usahaku cuma melayani grosir
  aku dagangnya keliling kampung
  I sell wholesale only
  jualannya lewat shopee sama tokopedia
  promosi cuma dari mulut ke mulut
  order masuk dari instagram
  lapaknya di tiktok shop
  titip jual di kantin
  ngandelin broadcast wa
  udah gabung gofood
  pindah ke blibli
  most orders come through our website
  aku jualan di platform apa?
  promosi saya lewat mana?
  dari mana pesanan datang?
  which channel do I sell on?
  sekarang buka toko di Zalora
  lapak ada di OLX
  jualan live tiap malam
  kanal utama facebook marketplace
  nitip di minimarket
  moved the store to Etsy
  lapakku di marketplace apa?
  di mana saya memasarkan produk?
  media sosial utamaku apa?
  where do I sell online?
premises: |
  usahaku sudah punya tiga cabang
  baru buka cabang kedua
  sekarang jualannya di ruko
  tokonya di pinggir jalan raya Bogor
  lokasi usaha dekat stasiun
  kiosnya di Pasar Minggu
  kantor pindah ke Kuningan
  produksi masih di dapur rumah
  cabang ada di Depok dan Bekasi
  barang ditaruh di gudang sewaan
  the shop is downtown in Leeds
  tokoku di mana?
  letak tempat usaha saya di mana?
  alamat kantor kami apa?
  where is my business located?
  mangkal di depan sekolah
  sewa ruko dua lantai
  gerobaknya di alun-alun
  studionya di Kemang
  our workshop is near the harbour
  aku mangkal di mana?
  kantor saya di daerah apa?
  where is my office?
since: |
  aku sudah lima tahun dagang
  usaha udah jalan 3 tahun
  berdiri tahun 2020
  baru buka dua bulan
  mulai jualan pas pandemi
  nerusin usaha orang tua
  founded five years ago
  sudah berapa lama usahaku?
  sejak kapan saya berjualan?
  bagaimana awal mula usaha saya?
  when did I start?
  merintis sejak lulus kuliah
  tahun ini ulang tahun kelima usaha
  umur bisnisku berapa?
  how long have I been trading?
supplier: |
  kulakan di Tanah Abang
  bahan dikirim dari Garut
  barangnya impor dari Cina
  ambil dari petani langsung
  produksinya dilempar ke vendor di Solo
  dibuat di pabrik rekanan
  stok didatangkan dari distributor
  we buy beans from a farm in Kenya
  pemasokku siapa?
  bahan saya dari mana?
  produk kami diproduksi di mana?
  who supplies me?
  kainnya beli di Cigondewah
  kemasan pesan ke percetakan di Bogor
  susu dari peternak Lembang
  aku belanja bahan di mana?
  siapa yang membuatkan barangku?
  where do I source from?
competitor: |
  saingannya toko sebelah yang lebih murah
  pesaing utama Kopi Kita
  kalah sama brand besar
  banyak yang jual barang sama
  lawan terberat franchise depan gang
  our rival is a big chain
  siapa pesaingku?
  saingan usaha saya siapa?
  who do I compete with?
  yang jadi ancaman minimarket baru
  di kota ini ada tiga pemain lain
  lawan bisnisku siapa?
  who is my main rival?
team: |
  aku jualan seorang diri
  sekarang usahanya dipegang sendirian
  jualannya berdua sama ibu
  yang ngajarin anak saya
  siapa yang membimbing aku?
  dikerjain sendirian
  dibantu dua tetangga
  pegawai ada 4
  usaha bareng sahabat
  adminnya sepupu
  tim cuma bertiga
  yang pegang sosmed keponakan
  atasanku Pak Joko
  ada satu freelancer yang bantu desain
  my sister helps with packing
  there are five of us
  karyawanku berapa?
  siapa yang membantu saya?
  rekan usahaku siapa?
  berapa orang tim kami?
  who works with me?
  yang bantu cuma istri
  ada dua anak PKL
  yang jaga toko ponakan
  kongsi sama kakak
  mandornya Pak Udin
  my co-founder handles sales
  siapa saja yang kerja bareng aku?
  anak buah saya berapa?
  mitra usahaku siapa?
  how big is my staff?
problem: |
  paling susah konsisten posting
  pembeli cuma nanya terus kabur
  ga pede ngomong di video
  lemah di matematika
  sering kehabisan ide
  kewalahan balas chat
  grogi kalau live
  selalu mentok di bagian looping
  takut rugi
  keeping up with orders is hard
  kendalaku apa?
  apa kelemahan saya?
  apa yang paling sulit buatku?
  hal apa yang saya takutkan?
  what do I struggle with?
  malu nawarin ke teman
  ga ngerti baca laporan
  males bikin konten tiap hari
  sering telat kirim
  pembeli suka nawar sadis
  I freeze on camera
  apa yang bikin aku minder?
  hambatan terbesar saya apa?
  aku lemah di mana?
  what is holding me back?
strength: |
  bedanya tanpa pengawet
  keunggulannya bisa custom dan cepat jadi
  ada jaminan uang kembali
  resep turun-temurun
  bahannya organik semua
  gratis antar dan pasang
  ours is the only handmade one
  apa kelebihan produkku?
  apa pembeda usaha saya?
  nilai jual kami apa?
  what makes my product special?
  servisnya bergaransi setahun
  yang bikin beda sambalnya
  bisa jadi dalam sehari
  satu-satunya yang buka subuh
  kualitas jahitan butik
  we offer a lifetime warranty
  apa keunggulanku dibanding pesaing?
  kenapa orang memilih layanan saya?
  apa yang membedakan kami dari yang lain?
  what is my edge?
shipping: |
  kirim pakai jne atau j&t
  diantar sendiri naik motor
  pakai ojol buat dalam kota
  luar pulau lewat kargo
  cuma melayani area Jabodetabek
  antar maksimal radius 10 km
  we ship with DHL
  ekspedisiku apa?
  bagaimana pesanan saya dikirim?
  jangkauan layanan kami sampai mana?
  how do I deliver?
  paket dijemput sicepat
  ongkir ditanggung pembeli
  kurir langgananku apa?
  area pengantaran saya mana saja?
  which courier do I use?
payment: |
  bayarnya transfer atau qris
  harus dp setengah dulu
  bisa cod
  cuma terima tunai
  pakai gopay sama ovo
  pelanggan boleh bayar tempo
  we take cards and PayPal
  pembeliku bayar pakai apa?
  cara pembayaran di toko saya apa?
  how do customers pay me?
  uang muka 30 persen lalu pelunasan
  nerima dana, shopeepay dan transfer
  cicilan tiga kali boleh
  lunas di depan
  invoice dibayar 30 hari
  clients pay half upfront
  metode bayar di tempatku apa?
  aturan pelunasan saya bagaimana?
  what are my payment terms?
hours: |
  aku jualannya sore sampai malam
  sekarang jualan setiap hari
  saya dagang pas akhir pekan saja
  buka jam 7 sampai 5 sore
  senin tutup
  libur tiap hari minggu
  jualan cuma malam
  buka 24 jam
  closed on Mondays
  tokoku buka jam berapa?
  hari apa kami libur?
  jam kerja usaha saya kapan?
  what are my opening hours?
  mulai jualan habis ashar
  sabtu setengah hari
  warungku tutup kapan?
  jam operasional saya apa?
  when am I closed?
season: |
  jualanku lagi ramai
  usaha saya sekarang mulai laris
  bisnisnya lagi lancar
  ramainya pas lebaran
  sepi kalau libur sekolah
  tanggal tua orderan turun
  akhir tahun paling laris
  kemarau penjualan naik
  summer is our busy time
  kapan daganganku ramai?
  kapan penjualan saya turun?
  when is my peak season?
  bulan puasa omzet dobel
  januari selalu lesu
  musim nikah kebanjiran order
  bulan apa usahaku lesu?
  when is business slow for me?
books: |
  pencatatan pindah ke aplikasi
  catatan keuangan masih di buku tulis
  kas dicatat di spreadsheet
  uang usaha masih campur uang dapur
  pakai aplikasi kasir
  invoices are done by hand
  pembukuanku pakai apa?
  bagaimana saya mencatat transaksi?
  how do I keep my accounts?
  nota masih manual
  laporan keuangan dibuat akuntan
  keuanganku dicatat di mana?
  who does my bookkeeping?
looks: |
  logonya warna merah kuning
  kemasan pakai pouch
  dibungkus besek bambu
  feed nuansa pastel
  the boxes are recycled card
  kemasanku seperti apa?
  warna identitas merek saya apa?
  what does my packaging look like?
  maskotnya kucing oranye
  botol kaca 250 ml
  logoku seperti apa?
  what are my brand colours?
output: |
  sehari sanggup bikin 100 biji
  sistem pre-order seminggu
  stok selalu ready
  pengerjaan 5 hari
  mesin jahit cuma dua
  masih pakai mixer kecil
  dropship tanpa stok
  each piece takes two days
  kapasitas produksiku berapa?
  berapa lama pesanan saya dikerjakan?
  peralatan usaha saya apa?
  how much can I make?
  seminggu produksi 40 toples
  barang dibuat setelah dipesan
  oven cuma satu
  aku nyetok atau pre-order?
  what is my lead time?
permit: |
  izin usaha belum ada
  pirt udah keluar
  lagi daftar merek ke haki
  badan usahanya CV
  label halal dan bpom masih proses
  we are a registered company
  izin apa yang kupunya?
  legalitas usaha saya bagaimana?
  what licences do I hold?
  nib sudah punya
  npwp usaha belum dibuat
  surat-surat usahaku sudah lengkap?
  sertifikasi produk saya apa?
  is my business registered?
goal: |
  pengen punya cabang di tiap kota
  targetnya 100 order sebulan
  biar bisa resign dan full usaha
  mau jadi data analyst
  impiannya ekspor
  harapannya bisa nyekolahin anak sampai sarjana
  cita-cita beliin rumah buat orang tua
  ngejar kerja remote
  ikut kelas supaya omzet naik
  suatu hari ingin punya pabrik
  the aim is to double sales
  hoping to land a junior role
  tujuanku apa?
  apa impian saya?
  apa yang ingin kucapai?
  target kami apa?
  mau jadi apa aku nanti?
  what is my ambition?
  kpi tahun ini 500 leads
  sasaran kuartal ini 30 klien baru
  niatnya biar bisa biayain kuliah sendiri
  motivasinya pengen mandiri
  ditarget bos naik 20 persen
  dream is to open a cafe
  target kerja saya apa?
  buat apa aku berbisnis?
  motivasiku apa?
  what am I aiming for?
plan: |
  bulan depan mau rilis varian baru
  rencana buka cabang di Malang
  minggu ini ikut festival kuliner
  habis lebaran mau rebranding
  nanti mau nambah produk minuman
  juli cuti sebulan ke luar kota
  bakal sibuk nikahan jadi off dulu
  we are launching an app in spring
  apa rencanaku ke depan?
  acara apa yang akan saya hadiri?
  produk baru kami apa?
  kenapa aku nanti tidak aktif?
  what is coming up for me?
  maret mau ikut bazar
  semester depan magang
  tahun depan niat pindah ruko
  agenda terdekatku apa?
  langkah saya berikutnya apa?
  what am I planning?
project: |
  lagi bikin aplikasi kasir
  skripsinya tentang analisis sentimen
  ngerjain web sekolah
  tugas akhir soal prediksi banjir
  iseng ngembangin game
  building a scraper for house prices
  proyekku apa?
  topik penelitian saya apa?
  aku lagi membuat apa?
  what am I building?
  lagi garap bot telegram
  capstone tentang rekomendasi film
  tugas akhirku tentang apa?
  what is my thesis on?
decision: |
  udah mutusin fokus ke satu produk
  fix ga pakai diskon
  akhirnya pilih django
  sepakat berhenti titip jual
  ogah ngutang lagi
  mantap ga buka reseller
  tidak akan menurunkan harga
  kapok, ga mau pakai agensi
  we ruled out franchising
  decided against discounts
  apa keputusanku?
  apa yang sudah saya pilih?
  apa yang kami hindari?
  apa yang kutolak?
  what did I decide?
  udah bulat ga ikut marketplace
  milih fokus ke b2b
  pantang kasih utang
  we chose not to do delivery
  aku akhirnya pilih yang mana?
  apa yang tidak mau saya lakukan lagi?
  what have I ruled out?
tried: |
  pernah nyoba fb ads tapi boncos
  dulu sebar brosur ga ngefek
  sempat bayar influencer, hasilnya nihil
  kemarin bikin promo beli 1 gratis 1 lumayan
  tahun lalu kena tipu reseller
  udah coba pasang spanduk
  pernah bangkrut waktu buka kafe
  sempat ikut pelatihan tapi berhenti
  tried flyers and it failed
  apa yang pernah kucoba?
  promosi apa yang gagal?
  pengalaman buruk saya apa?
  bagaimana hasil percobaan kami dulu?
  what did not work for me?
  sempat pasang iklan koran, nihil
  bikin lomba foto malah rame
  uji coba google ads habis 1 juta
  ran a giveaway that flopped
  cara apa yang sudah saya tes?
  eksperimen promosiku dulu apa?
  what have I tried before?
deadline: |
  harus kelar sebelum 20 mei
  sidang bulan agustus
  ujian minggu depan
  laporan dikumpulkan akhir bulan
  tes kerja tanggal 3
  kontrak berakhir desember
  it is due on Friday
  kapan tenggatku?
  ujian saya tanggal berapa?
  batas waktunya kapan?
  when is it due for me?
  proposal diminta senin depan
  wisuda bulan oktober
  the pitch is on 3 June
  kapan aku harus selesai?
  kapan sidang saya?
  what date am I working to?
name: |
  ini Wati ya kak
  yo, Reza nih
  masih inget gw ga?
  tau aku siapa?
  aku Sinta
  nama saya Agus Santoso
  kenalin, Rizky
  ini Dewi kak
  salam kenal, saya Bu Endang
  dengan Pak Yanto di sini
  halo, Nabila di sini
  gue Kevin
  Tomi nih
  hi, Sarah here
  it's Daniel
  I'm Maria
  siapa namaku?
  ingat aku siapa?
  kamu kenal saya tidak?
  masih tahu nama saya?
  who am I?
  what is my name?
nickname: |
  panggil aja Ucok
  biasa dipanggil Neng
  call me Jo
  panggilanku apa?
  what should you call me?
age: |
  umur 29
  usia sudah 50 tahun
  lahir tahun 1995
  baru 19 thn
  udah kepala empat
  turning 40 this year
  umurku berapa?
  saya lahir kapan?
  how old am I?
  udah mau 60
  angkatan 90an
  tahun ini 33
  usia saya berapa tahun?
home: |
  tinggal di Bekasi
  domisili Pontianak
  rumah di pelosok Cianjur
  baru pindah ke Jogja
  ngontrak di Ciputat
  sekarang menetap di Batam
  ngekos daerah Tembalang
  living in Lisbon now
  aku tinggal di mana?
  kota tempat tinggal saya apa?
  alamat rumahku di mana?
  where do I live?
  udah pindah ke Malang ikut istri
  pindah ke Depok karena kerjaan
  balik kampung ke Kediri dan menetap
  sekarang di Makassar ikut orang tua
  rumah di Cimahi
  moved to Berlin with my partner
  domisiliku di mana?
  aku menetap di kota apa?
  which city am I based in?
origin: |
  asli Padang
  orang Sunda
  perantau dari Flores
  lahir dan besar di Ambon
  kampungnya di Wonogiri
  originally from Kerala
  asalku dari mana?
  daerah kelahiran saya apa?
  where am I from?
  keturunan Bugis
  aslinya dari Tegal
  kampung halamanku di mana?
  suku saya apa?
  what is my home town?
job: |
  kadang nerima job ketik dan terjemahan
  sampinganku apa?
  kerja sebagai perawat
  sehari-hari ngajar di SD
  karyawan pabrik
  ibu rumah tangga
  diterima jadi admin gudang
  sambilan narik ojol
  nyambi jaga toko
  pensiunan tentara
  aktif jadi pengurus masjid dan PKK
  freelance desain
  working as a cashier
  pekerjaanku apa?
  profesi saya apa?
  kerja sampinganku apa?
  apa kegiatan saya sehari-hari?
  what do I do for work?
  merangkap ketua RT
  malamnya ngojek
  jadi bendahara koperasi
  sabtu minggu ngajar ngaji
  volunteer at a shelter
  kesibukanku selain jualan apa?
  jabatan saya apa?
  aktivitas lain saya apa?
  what is my role?
workplace: |
  diterima kerja di Indosat jadi teknisi
  pindah kerja ke Gojek
  kerja di bank swasta
  ngantor di Astra
  magang di startup
  baru keterima di Pertamina
  dinas di puskesmas
  just joined Siemens
  aku kerja di mana?
  perusahaan tempat saya bekerja apa?
  who is my employer?
  honorer di kelurahan
  kerja di agensi iklan
  kantorku perusahaan apa?
  where do I work?
background: |
  dulunya sales mobil
  mantan TKI
  sebelumnya 10 tahun di perhotelan
  bekas pegawai bank
  kena phk tahun lalu
  ex teacher
  dulu aku kerja apa?
  karier saya sebelumnya apa?
  what did I do before?
  pernah 5 tahun jadi kasir
  dulu di pabrik garmen
  used to be a nurse
  riwayat kerja saya apa?
  what was my last job?
education: |
  lulusan akuntansi
  kuliah semester 3 teknik mesin
  tamatan SMA
  masih kelas 12
  S2 hukum di UGM
  anak pesantren
  latar belakangnya sastra
  ipk 3,4
  studied economics
  pendidikanku apa?
  aku kuliah jurusan apa?
  saya sekolah sampai mana?
  what is my degree?
  prodi ilmu komunikasi
  anak D3 perpajakan
  ambil manajemen di UT
  cuma sampai SMP
  fakultas pertanian angkatan 2021
  prodiku apa?
  aku ambil jurusan apa?
  kampus saya di mana?
  ijazah terakhirku apa?
  what did I major in?
level: |
  masih pemula banget
  belum pernah ngoding
  udah lumayan bisa photoshop
  nol soal iklan
  dua tahun pegang seo
  ga paham teknologi
  pernah belajar java dikit
  belum pernah pakai marketplace
  punya sertifikasi BNSP
  pernah juara lomba wirausaha
  fairly good with spreadsheets
  totally new to this
  seberapa mahir aku?
  apa yang sudah saya kuasai?
  apa yang belum pernah kupakai?
  pengalaman saya sejauh apa?
  keahlian dan prestasiku apa?
  what skills do I have?
  gaptek banget
  awam soal komputer
  belum pernah buka instagram
  masih asing sama excel
  udah biasa pasang iklan
  baru kenal python sebulan
  never touched SQL
  seberapa paham aku soal digital?
  apa yang masih asing buat saya?
  aplikasi apa yang belum pernah kubuka?
  how experienced am I?
preference: |
  jawabnya singkat aja
  lebih nangkep kalau pakai contoh
  jangan pakai istilah ribet
  sukanya dijelasin pelan-pelan
  pakai bahasa santai ya
  enakan video daripada bacaan
  langsung ke intinya
  tolong selalu kasih ringkasan poin
  ga suka teori panjang
  lebih masuk kalau ada gambar
  keep answers brief
  I learn by doing
  aku suka dijelaskan bagaimana?
  gaya jawaban yang saya mau apa?
  format balasan kesukaanku apa?
  cara belajar saya seperti apa?
  apa yang tidak kusuka?
  how do I like things explained?
  jelasin pakai analogi ya
  pakai perumpamaan sehari-hari biar masuk
  mohon jangan panjang-panjang
  maunya langkah demi langkah
  kurang suka cara yang maksa
  benci basa-basi
  not keen on jargon
  aku sukanya diajarin gimana?
  pendekatan apa yang tidak saya sukai?
  mengapa saya minta jawaban pendek?
  what style do I prefer?
hobby: |
  hobi sepedaan
  suka masak dan berkebun
  tiap minggu main badminton
  kalau bosan nonton drakor
  koleksi perangko
  into chess and hiking
  hobiku apa?
  apa kegemaran saya?
  aku ngapain buat hiburan?
  what do I do for fun?
  senang mancing
  akhir pekan biasanya futsal
  penggemar kpop
  kesukaanku di waktu luang apa?
  what sport do I play?
study_time: |
  belajarnya malam setelah anak tidur
  cuma sempat pas weekend
  luangnya jam istirahat
  bisa online habis isya
  sehari paling setengah jam
  buka materi di perjalanan
  kerja shift jadi jadwal ga tentu
  bisanya selasa sore
  kosong tiap pagi
  free in the evenings
  kapan aku bisa belajar?
  waktu senggang saya kapan?
  jam berapa aku biasanya online?
  jadwal kosongku kapan?
  when am I available?
  nyicil materi di kereta
  belajar sambil nunggu pembeli
  jadwal belajar ganti ke sabtu pagi
  sempatnya pas anak sekolah
  I study on the bus to work
  kapan saya biasanya membuka kursus?
  hari apa aku belajar?
  when do I fit in the lessons?
device: |
  pakai linux mint
  sistem operasiku apa?
  which gadget do I study on?
  pakai hp samsung jadul
  laptopnya asus ram 4gb
  ga punya komputer
  belajar dari ipad
  os windows 10
  motret pakai kamera canon
  hp gantian sama anak
  on a MacBook Air
  perangkatku apa?
  hp saya merek apa?
  spesifikasi laptopku apa?
  kamera saya apa?
  what computer do I have?
  sekarang pakai tablet lenovo
  ganti ke iphone bekas
  gawai saya apa?
  aku belajar pakai alat apa?
  what phone do I use?
connection: |
  aku online pakai apa?
  seringnya pakai hotspot hp
  sinyal susah
  kuota terbatas
  numpang wifi tetangga
  jaringan sering hilang
  internet lambat
  my connection is poor
  internetku bagaimana?
  koneksi saya seperti apa?
  how is my internet?
  di desa cuma dapat 3G
  sinyalku gimana?
tool: |
  deploy ke heroku
  hostingku di mana?
  desain pakai canva
  edit video di capcut
  ngoding di vscode
  webnya dibuat dengan wordpress
  laporan pakai google sheets
  beralih ke notion
  hosting di vercel
  databasenya mysql
  jadwal posting lewat buffer
  emails go out with Mailchimp
  aplikasi apa yang kupakai?
  software saya apa?
  alat bantu kami apa?
  websiteku pakai apa?
  which tool do I use?
  switched to Figma for mockups
  newsletter lewat Substack
  migrasi ke shopify
  crm pakai hubspot
  editor andalanku apa?
  what software am I on?
family: |
  buah hatiku ada berapa?
  anak tiga masih kecil
  suami kerja di tambang
  istri seorang bidan
  baru nikah
  lagi mengandung anak pertama
  ngurus ibu yang sakit
  ayah pedagang pasar
  single parent
  anak pertama udah kuliah
  biayain adik sekolah
  tunangan orang Medan
  married with two kids
  anakku berapa?
  pasangan saya kerja apa?
  ceritakan keluargaku?
  orang tua saya siapa?
  aku sudah menikah belum?
  what did I say about my family?
  adik masih SMP
  cucu sudah dua
  kakak kerja di Jepang
  tinggal bareng mertua
  my wife is a teacher
  saudaraku siapa?
  anak saya sekolah di mana?
  what does my partner do?
pet: |
  pelihara dua kucing
  punya burung murai
  our dog is called Rex
  peliharaanku apa?
  do I have any pets?
  ada kelinci di rumah
  hewan saya apa?
health: |
  punya maag kronis
  alergi kacang
  mata silinder
  agak tuli
  disleksia
  darah tinggi
  pakai kursi roda
  susah fokus lama
  ga makan daging
  I get migraines
  aku punya penyakit apa?
  kondisi kesehatan saya bagaimana?
  keterbatasan saya apa?
  pantanganku apa?
  do I have a condition?
  mata sudah rabun
  punya asam urat
  gampang terdistraksi karena adhd
  habis operasi lutut
  I have dyslexia and read slowly
  ada masalah apa dengan penglihatanku?
  kenapa saya sulit konsentrasi?
  anything about my health or attention?
vehicle: |
  ke mana-mana naik angkot
  punya motor matic
  berangkat kerja naik kereta
  I cycle to work
  kendaraanku apa?
  aku pergi naik apa?
  how do I commute?
  angkut barang pakai pickup
  mobil saya apa?
language: |
  bahasa inggris pas-pasan
  sehari-hari pakai bahasa Jawa
  bisa mandarin sedikit
  my first language is Tamil
  aku bisa bahasa apa?
  kemampuan bahasa saya bagaimana?
  what languages do I speak?
  ga lancar bahasa Inggris
  kendala bahasaku apa?
enrolment: |
  tahu kelas ini dari teman
  daftar karena disuruh atasan
  kursusnya dibayarin dinas
  dapat voucher pelatihan
  peserta program CSR
  gabung lewat komunitas UMKM
  my employer pays for the course
  kenapa aku ikut kursus ini?
  siapa yang membiayai belajar saya?
  dari mana aku tahu kelas ini?
  komunitasku apa?
  who recommended this course to me?
  lihat iklannya di instagram lalu daftar
  diajak teman kantor
  bayar sendiri nyicil
  alasan saya mendaftar apa?
  biaya kursusku ditanggung siapa?
  why did I sign up?
none: |
  kuis mana yang belum kukerjakan?
  tugas saya kurang apa?
  sesi mentoringku kapan?
  apakah saya sudah memesan kelas live?
  habis ini saya buka materi apa?
  bab mana yang belum saya pahami?
  which session did I book?
  static method di class
  muncul TypeError pas dijalankan
  ada do while ga di python
  bulatin angka desimal
  pisahin string pakai koma
  ubah dictionary jadi json
  ngecek isi variabel kosong atau tidak
  ambil elemen terakhir dari list
  import modul gagal
  markup vs diskon
  belum mudeng
  sering dengar istilah itu
  orang yang sudah klik iklan
  mau ngetes judul iklan
  akurasi modelnya rendah
  resep nasi goreng enak
  perlu ga pasang pixel
  Tom bought 4 dozen eggs for $3 per dozen
  it would cost $15 per person
  this gives us 7 boxes
  there are 40 books left
  cara bikin iklan di instagram
  bedanya list sama tuple
  rumus menghitung roas
  contoh caption yang menarik
  pengertian funnel
  mau ngurutin data dari besar ke kecil
  kodenya error terus
  hasilnya beda sama contoh
  masih bingung bagian tadi
  oke paham sekarang
  lanjut materi berikutnya
  penjelasannya bagus
  jawabannya yang b
  berarti 20 dibagi 4 sama dengan 5
  jadi totalnya 350 ribu
  videonya ga bisa diputar
  yang kedua tadi
  variabel itu tempat menyimpan nilai
  seo itu biar muncul di google
  konversi adalah tindakan pembeli
  sudah dicoba tapi belum jalan
  kayaknya salah hitung
  sebentar ya
  wah menarik juga
  lebih detail lagi
  tips biar konten viral
  ubah string jadi angka
  I multiplied 12 by 3 to get 36
  she has 14 apples left
  so the total is 90 dollars
  I see my mistake now
  I added the two amounts together
  that means he spent 5 hours in all
  then I subtracted the cost from the total
  I forgot to include the second day
  the answer should be 48
  yes that makes sense
  sort a dictionary by value
  the function returns None
  I think I misread the question
  each of them gets half
  we need to divide by the number of people
