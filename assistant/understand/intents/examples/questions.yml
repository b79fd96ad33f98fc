# Ordinary questions on any subject, one a line. They are model-written.
question: |
  seo itu apa sih kak
  cpm tuh apaan, cara ngitungnya gimana
  beda reach sama impression apa, bagusan mana
  apa yang dimaksud dengan segmentasi
  jelaskan tentang bauran pemasaran
  jelasin apa itu retargeting dong
  tolong jelaskan cara kerja algoritma instagram
  sebutkan tahap-tahap funnel
  apa saja jenis iklan
  gimana cara nentuin harga jual
  berapa budget minimal buat iklan
  roas 2 itu bagus ga
  idealnya posting berapa kali seminggu
  perlu punya website ga
  mending iklan atau endorse
  tips biar video fyp
  cara riset kata kunci
  kenapa email masuk spam
  pembeli cuma nanya terus kabur, harus gimana
  ada yang komplain di komentar, dibales ga
  cara dapet pelanggan pertama
  aku mau pasang iklan, langkahnya apa
  saya ingin tahu tentang afiliasi
  aku pengen belajar soal branding
  aku bingung bedanya omzet sama laba
  masih bingung kapan pakai tuple
  ga ngerti cara pasang pixel
  list comprehension
  lead magnet
  regresi logistik
  hukum newton
  dictionary python
  cara bikin fungsi
  gimana cara baca file csv
  mau ngurutin data dari yang terbesar gimana
  pengen gabungin dua string
  apa beda == dan is
  kenapa muncul TypeError
  programku error terus pas dijalanin, kenapa ya
  kodeku ga mau berhenti, cara stopnya gimana
  error: list index out of range artinya apa
  kenapa `x = input()` hasilnya string
  apa output print(3 * "a")
  berapa hasil 10 // 3
  kenapa 1 / 2 hasilnya 0.5
  range(1, 10, 2) menghasilkan apa
  ambil 3 elemen pertama dari list gimana
  bulatkan ke 2 angka desimal caranya
  cek apakah key ada di dictionary
  hapus item dari set
  ubah teks jadi angka
  tampilkan isi folder
  isi tuple bisa diganti ga
  variabel boleh diawali angka?
  fungsi bisa manggil dirinya sendiri ga
  install library pakai apa
  apa itu overfitting dan cara mengatasinya
  data latih sama data uji dibagi berapa
  algoritma apa yang cocok untuk klasifikasi
  Siapa presiden pertama Amerika Serikat?
  Siapakah pendiri kerajaan Majapahit?
  siapa nama ibu Pangeran Diponegoro
  Siapa yang menemukan telepon?
  Kapan perang dunia kedua berakhir?
  Kapan universitas itu didirikan?
  kapan film pertama dirilis
  Tahun berapa candi Borobudur dibangun?
  Di mana letak danau Toba?
  dimana kantor pusat PBB
  Dari mana asal tari kecak?
  Berapa luas pulau Sumatra?
  berapakah jumlah penduduk Jepang tahun 2010
  Berapa lama masa jabatan gubernur?
  Ada berapa provinsi di Indonesia?
  Apa ibu kota Australia?
  Apa nama mata uang Thailand?
  Apakah paus termasuk mamalia?
  Apa penyebab inflasi?
  Apa fungsi mitokondria?
  Apa tujuan didirikannya ASEAN?
  apa isi perjanjian Renville
  novel Laskar Pelangi bercerita tentang apa
  Mengapa langit berwarna biru?
  Bagaimana proses terjadinya hujan?
  bahasa apa yang dipakai di Brasil
  rumus luas lingkaran
  kapan pakai past tense
  apa rukun wudu
  cara mencatat jurnal penyesuaian
  berapa suhu oven untuk bolu
  gejala demam berdarah apa saja
  pasal 33 mengatur apa
  rumus vlookup gimana
  what is a conversion funnel
  how do I calculate customer lifetime value
  what's the difference between a list and a set
  explain gradient descent
  tell me about email segmentation
  how long should a subject line be
  should I use broad or exact match
  why does my code raise a ValueError
  how can I read a JSON file
  what are the steps to train a model
  best practices for landing pages
  I want to learn about clustering
  I don't understand what a pointer is
  can I sort a dictionary by value
  Who wrote the Declaration of Independence?
  Who won the championship in 1998?
  Who was the team's head coach?
  When was the treaty signed?
  What year did the company go public?
  Where is the Amazon basin?
  How many points did the team score?
  How many people died in the plague?
  How much did the bridge cost to build?
  What percentage of the vote did the party get?
  What is the name of the largest moon?
  What did the king say to his council?
  What was the goal of the reform?
  What type of rock forms from lava?
  Which city hosted the games?
  What caused the empire to fall?
  What does the law require of employers?
  What is another term for a prime factor?
  How old was she when she became queen?
  What happened after the war?
  What did the report conclude?
  How much time was left in the game?
  What do critics think of the theory?
  What is needed to make steel?
  Usaha saya laundry. Bagaimana cara menghitung CTR?
  aku jualan hijab, apa itu retargeting
  saya punya toko roti. apa bedanya cpc dan cpa?
  aku masih pemula, variabel itu apa
  bisnisku katering, rumus margin apa ya
  I own a cafe. What is a lookalike audience?
  jelaskan inflasi dengan bahasa sederhana
  apa itu api? jelasin yang simpel
  explain recursion in simple terms
  bateraiku mau mati, cara hematnya gimana
  hp saya mau mati
  laptop aku udah mau mati
  serverku hampir mati
  aku mau bunuh task yang macet
  aku mau matiin kampanyenya
  tanamanku mau mati
  my phone is about to die
  I want to kill the running script
  aku pengen hidup sehat, mulai dari mana
  ingin tahu gaya hidup konsumen
  saya ingin membunuh jamur di tanaman
  pengen beli racun serangga yang aman
  ingin mengakhiri kampanye lebih cepat
  tuple
  cpc
  neraca
  fotosintesis
  retargeting?
  arus kas
  passive voice
  decorator kak
  overfitting
  break even point
  utm apaan
  hpp itu apa
  ragi instan tuh apa sih
  lambda itu buat apa
  piutang maksudnya apa
  akrual artinya apa kak
  kpi singkatan dari apa
  rumusnya margin apa
  rumusnya bep gimana
  cpa rumusnya apa ya
  contohnya soft selling apa
  contoh jurnal umum dong
  fungsinya baking soda apa
  gunanya hashtag apa sih
  bedanya debit sama kredit apa
  for sama while bedanya apa
  caranya bikin landing page gimana
  gmn caranya install pandas
  gmn cara ngitung laba kotor kak
  penyusutan ngitungnya gimana
  neraca saldo cara bikinnya gimana
  engagement rate bagusnya berapa
  caption ig idealnya berapa kata
  email promo enaknya dikirim jam berapa
  npwp syaratnya apa aja
  donat minyaknya harus sepanas apa
  git itu apa dan gunanya buat apa
  apa itu persona? kasih contohnya
  kalau mau bikin laporan keuangan mulai dari mana
  kalo mau jualan di marketplace harus siapin apa
  klo mau baca file json di python pake apa
  kalau adonan roti ga ngembang penyebabnya apa
  kalo pelanggan minta diskon terus harus gimana
  kalau stok barang rusak dicatat di akun apa
  kalau iklan facebook ditolak harus ngapain
  kalo bikin class di python wajib ada init ga
  kalau telat lapor pajak dendanya berapa
  kok kue bolu bisa bantet ya
  kok print di python ga ganti baris
  kenapa sih harus riset pasar dulu
  emang seo masih penting ya
  bener ga sih hashtag bikin jangkauan naik
  katanya list lebih lambat dari set, bener?
  yang dimaksud aset lancar itu apa
  yg bikin email masuk spam apa aja
  yang termasuk biaya tetap apa saja
  biar gorengan renyah pakai tepung apa
  biar toko muncul di google maps gimana
  supaya model ga overfit harus gimana
  bisa ga string diubah jadi list
  boleh ga pakai lagu orang buat konten
  perlu ga sih umkm punya logo
  harus punya pt dulu ga buat ekspor
  ada berapa jenis tipe data di python
  ada cara gratis buat riset keyword ga
  mentega bisa diganti minyak ga buat brownies
  udah pasang iklan seminggu tapi belum ada yang beli, kenapa ya
  aku udah install python tapi pip ga dikenali
  kas di buku sama di bank selisih, nyarinya gimana
  pembeliku banyak yang ga balik lagi, cara ngatasinnya gimana
  btw cara bikin invoice gimana
  ganti topik, apa itu rekursi
  oke sekarang aku mau nanya cara riset kompetitor
  oh iya, reach itu apa ya
  makasih. kalau cara bikin akun google ads gimana
  nambah kolom di dataframe gmn
  ngecek tipe data variabel pake apa
  nentuin target pasar gmn
  balik urutan list
  simpan ayam di kulkas tahan berapa lama
  what is depreciation
  define osmosis
  gerund vs infinitive
  what is churn and how is it measured
  what is a p-value and why does it matter
  how does a decision tree work
  why is the sky blue
  is python case sensitive
  can I freeze cooked rice
  do I need a website to run ads
  does email marketing still work
  are calculators allowed in the lab
  is there a required textbook
  what textbook do we use
  what is the attendance policy
  what's the policy on plagiarism
  how long should the research paper be
  which citation style should essays use
  what happens if I miss a lab
  if my open rate drops, what should I check
  what should I bring to the field trip
  give me an example of a value proposition
  Apa itu KPI?
  Apa itu EBITDA?
  apa itu generator
  apa itu likuiditas
  apa itu gluten
  Apa itu klausa?
  closure itu apa
  slicing itu apa
  ekuitas itu apa
  niche itu apa ya
  jurnal umum itu apa
  cross validation itu apa
  dropship itu apa sih
  pass itu buat apa
  zip() itu buat apa
  maizena itu buat apa
  meta description itu gunanya apa
  return gunanya apa
  len() fungsinya apa
  bounce rate maksudnya?
  aov artinya apa
  ppn kepanjangannya apa
  autolisis itu maksudnya gimana
  a/b testing itu kayak gimana sih
  what is ROI
  what's an API
  what is accrual accounting
  what is a gerund
  what does SKU stand for
  cara pakai while di python
  cara konversi tanggal ke teks
  cara hapus huruf terakhir di string
  cara import file lain
  cara bikin kaldu ayam
  cara tutup buku akhir tahun
  cara pasang google tag
  reach sama impression bedanya apa
  omzet ama profit beda ya?
  append sm extend bedanya dmn
  baking powder dan soda kue sama aja ga sih
  merek sama logo bukannya sama
  precision vs recall pentingan mana
  cv atau pt, mending mana buat usaha baru
  bagusan reels apa feed buat jualan baju
  mending gaji harian atau bulanan buat karyawan warung
  kapan pakai since dan kapan pakai for
  Apa perbedaan antara laba kotor dan laba bersih?
  Apa bedanya regresi dengan klasifikasi?
  ongkos produksi ngaruh ke harga jual ga
  warna tombol ngaruh ga ke penjualan
  nama variabel harus huruf kecil semua ya?
  nama domain wajib pakai .com ga
  key dictionary boleh angka ga
  fungsi bisa ngembaliin dua nilai sekaligus ga
  daging beku boleh langsung digoreng?
  usaha rumahan wajib punya nib kah
  list kalau dikali angka hasilnya jadi apa
  string kalo dibandingin pakai lebih besar yang dilihat apanya
  set kl diisi data kembar yg disimpen yg mana
  adonan kalau kebanyakan air jadinya gimana
  iklan kalo dijeda sehari performanya turun ga
  piutang kalau ga ketagih nyatetnya gimana
  kalo jual rugi buat narik pelanggan baru itu strateginya bener ga
  kalau mau ngurutin dictionary berdasarkan nilainya pakai apa
  kalau kalimat pasif rumusnya gimana
  kalau laporan arus kas cara bacanya gmn
  kalo bikin podcast alatnya apa aja
  kalau pesaing banting harga kita harus ikut turun ga
  kalo data training cuma dikit algoritma apa yang aman
  buku besar ngisinya gimana
  rendang masaknya berapa jam
  virtualenv aktifinnya gmn
  google bisnisku daftarnya lewat mana
  hashtag nentuinnya gimana
  tepung terigu jenisnya ada apa aja
  aida tahapannya apa aja kak
  lisensi mit isinya ngatur apa
  knn cara kerjanya gimana sih
  newsletter ngirimnya seminggu berapa kali
  judul artikel panjangnya maksimal berapa karakter
  endorse selebgram tarifnya biasanya berapa
  stok opname tujuannya buat apa
  darwin teorinya tentang apa
  ambil tahunnya aja dari string tanggal gmn
  ngambil huruf pertama tiap kata caranya gmn kak
  ngitung gaji lembur karyawan rumusnya gimana
  bikin kalender editorial langkah2nya apa aja
  nyari supplier tangan pertama biasanya di mana
  ngilangin bau amis ikan pake apa
  misahin uang pribadi sama uang usaha gimana caranya
  ngubah semua huruf jadi kapital pake fungsi apa
  nulis komentar banyak baris di python gmn
  kirim paket ke luar jawa biasanya berapa hari
  ongkir ke papua per kg berapa
  gudang buka sampai jam berapa
  barang pecah belah packingnya harus gimana
  yg liat story banyak tp yg order ga ada, salahnya dimana
  yang mampir ke toko banyak tapi jarang beli, kenapa ya
  orang masukin keranjang terus ga dibayar2, diapain ya
  pelanggan lama pada pindah ke toko sebelah, cara nariknya lagi gmn
  jualan rame tp uangnya ga pernah kekumpul, bocornya di mana
  kue keringku melempem padahal toplesnya udah rapat
  rotiku bagian dalamnya masih mentah tapi luarnya gosong
  loop ku jalan terus ga berhenti padahal udah ada kondisinya
  hasil bagi di python kok ada komanya, mau dibuang gimana
  mau nyimpen nama sama nomor hp berpasangan, enaknya pakai tipe data apa
  pengen programku nanya ulang terus sampai inputnya bener
  lagi baca file gede, maunya per baris aja biar memorinya ga penuh
  punya daftar harga, mau dicari yang paling mahal, kodenya gimana
  modelku bagus di data latih tapi ngaco di data baru, itu namanya apa
  kolom kategori isinya teks, biar bisa masuk model diapain dulu
  komputer kok bisa ngenalin wajah padahal cuma ngerti angka
  kenapa datanya harus dibagi dua sebelum melatih model
  knp harga 99rb keliatannya lebih murah dr 100rb
  kok iklan yang kliknya banyak malah ga ada penjualannya
  kenapa neraca harus seimbang kiri kanannya
  kenapa santan bisa pecah pas dimasak
  ngapain bikin persona segala, emang ngaruh ke penjualan?
  emg perlu ya nyatet pengeluaran kecil kayak parkir
  bener ga kalau posting tiap hari bikin akun cepat naik
  katanya python lambat, terus kenapa banyak yang pakai
  ada ga fungsi bawaan buat ngitung jumlah kata
  ada aplikasi gratis buat nyatet keuangan warung ga
  ada ga cara tau pesaing pasang iklan apa aja
  biar email promo dibuka orang, judulnya harus kayak gimana
  biar kontributor baru betah di proyek kita harus ngapain
  budget iklan cuma 20rb sehari, mending dipakai di mana
  baru buka warung kopi, promosi pertamanya enaknya apa
  pembeli nawar terus padahal harganya udah mepet, jawabnya gimana
  karyawan kasbon terus, dicatatnya sebagai apa
  urutan bikin laporan keuangan dari awal sampai jadi dong
  langkah2 pasang iklan ig dari nol
  kasih contoh kalimat present perfect
  minta contoh kode baca csv
  Tolong jelaskan langkah-langkah membuat rekonsiliasi bank.
  Bagaimana cara menentukan jumlah klaster yang tepat?
  Bagaimana cara membuat kelas turunan dan memanggil metodenya?
  Mengapa persediaan perlu dihitung ulang setiap bulan?
  Apakah usaha kecil wajib membayar pajak penghasilan?
  Apakah string dapat diubah setelah dibuat?
  Berapa anggaran iklan yang wajar untuk usaha baru?
  Kapan sebaiknya menggunakan rekursi?
  Apa saja syarat mengajukan pinjaman usaha?
  Di mana pengaturan audiens di Meta Ads?
  Apa kelebihan dan kekurangan pemasaran afiliasi?
  when is the essay due and how long should it be
  where and when do the labs meet
  how many absences am I allowed before my grade drops
  how much is the group project worth
  is there a final paper
  is there any homework over the break
  do we get a study guide for exams
  can I use my laptop in lectures
  what happens if I hand in an essay two days late
  who is the teaching assistant
  when is the drop deadline
  do I need to know calculus for this class
  my emails keep landing in spam, how do I fix that
  people visit my site but they never sign up, what's wrong
  how do I build a model and save it to disk
  bagging vs boosting, which one is better
  lists or tuples, what's the difference
  why does my loss go up when I train for longer
  is it okay to buy followers
  is it safe to reheat rice
  how do I get customers to leave their reviews
  what's a good click rate for a newsletter
  should I price by the hour or by the project
  apa itu cpm
  Bagaimana cara menghitung laba?
  bounce rate yang wajar berapa persen
  set
  list
  string
  while
  kredit
  reels
  email marketing
  laba bersih
  modal kerja
  past tense
  array
  linux
  mode kukus
  pandas?
  svm
  fifo
  apa itu set?
  apa itu string?
  apa itu list?
  apa itu array?
  apa itu modal?
  dictionary itu apa?
  Apa itu while?
  cara bikin dictionary
  cara menggabungkan dua set
  what is a dictionary?
  what is a list?
  what are sets in python
  what is a string
  what is a ledger?
  what is a funnel?
  what's a hashtag
  how do I open a CSV file?
  how do I sort a list?
  how do I make a budget?
  how do I boil an egg?
  how does a neural network update its weights
  how does a plant make its food
  bedanya modal sama utang apa
  bedanya kukus sama rebus apa
  bedanya reels sama story apa
  bedanya class dengan object apa
  berapa lama merebus telur
  berapa lama manggang kue kering
  berapa kali posting reels seminggu
  konten edukasi itu yang kayak gimana
  aset tetap itu yang seperti apa
  boolean
  queue
  branding
  inflasi
  piutang
  rekursi
  fermentasi
  osmosis
  inheritance
  copywriting?
  jurnal penyesuaian
  titik impas
  reported speech
  decision tree
