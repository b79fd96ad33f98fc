# Messages that need the turns before them, by kind, one a line. They are model-written.
# The examples in every other file stand alone.
question: |
  kasih contoh dong
  ada contoh lain?
  contoh kodenya
  minta contohnya kak
  rumusnya apa
  cara ngitungnya?
  caranya gimana
  cara bikinnya
  cara hapusnya gimana
  buat apa itu
  fungsinya apa
  kenapa begitu
  kok bisa
  terus?
  terus habis itu apa
  langkah berikutnya apa
  yang kedua gimana
  yang nomor 3 maksudnya apa
  jelaskan poin pertama
  yang terakhir itu apa
  kalau tuple?
  kalo di tiktok gimana
  kalau buat b2b
  kalau datanya kosong
  kalau gagal gimana
  bedanya apa
  lebih bagus mana
  kelebihan dan kekurangannya
  berapa lama
  berapa kali
  minimal berapa
  biayanya berapa
  gratis ga
  kapan dipakainya
  jam berapa bagusnya
  isinya apa aja
  apa aja jenisnya
  selain itu apa lagi
  ada cara lain ga
  bisa diubah?
  wajib ga
  lebih detail dong
  siapa penemunya
  cara ngeceknya
  hasilnya apa
  for example?
  show me an example
  why is that
  tell me more
  what about the second one
  and for video?
  how do I use it
  how many
  when should I do that
  what else
  is it required
  what happened next
  how is it measured
  what are its drawbacks
  kalau buat string?
  yang x itu maksudnya apa
  kalau di kelas anak gimana
  sebaliknya gimana
  tadi katanya cpc, itu apa
  ini cocoknya buat bisnis apa
  metode ini cocok untuk data seperti apa
  berbayar ga sih
  harus bayar ya pakai tool itu
  maksudnya?
  artinya apa tuh
  kenapa?
  gimana tuh
  misalnya
  alasannya apa kak
  syaratnya apa aja
  takarannya berapa
  manfaatnya buat apa
  risikonya apa
  solusinya gimana dong
  penyebabnya apa
  sintaksnya kayak gimana
  outputnya jadi apa
  jurnalnya gimana
  tandanya apa
  ukurannya berapa
  batasnya berapa
  idealnya berapa sih
  standarnya berapa persen
  installnya lewat mana
  nyimpennya di mana
  nulisnya gimana
  ngatasinnya gimana
  settingnya di menu apa
  liatnya dimana ya
  tau dari mana kalau udah bener
  cara bacanya gimana
  cara nentuinnya gimana kak
  cara ngembaliinnya
  biar ga gitu gimana
  biar lebih cepet gimana
  biar naik harus diapain
  supaya ga kejadian lagi?
  harus diapain dong
  terus aku harus ngapain
  trs diisi apa
  trs ditaruh di mana
  trus dicatat sebagai apa
  terus hasilnya dipakai buat apa
  terus yang bayar ongkirnya siapa
  trs cara jalanin filenya
  terus kalau udah ngembang?
  lalu apa yang terjadi
  abis itu?
  habis itu dipanggang berapa menit
  setelah itu ngapain lagi
  sebelum itu perlu apa
  sebelumnya harus nyiapin apa
  udah, terus?
  udah kak, lanjutannya apa
  sudah aku install, sekarang apa
  oke udah jadi, cara ngetesnya gimana
  udah ketemu, klik yang mana
  lanjut
  lanjutin dong
  sisanya apa
  yang lain?
  ada lagi ga
  cuma itu aja?
  satu lagi apa
  alternatifnya apa
  ada yang gratis ga
  ada yang lebih murah?
  ada cara yang lebih singkat
  ada templatenya ga
  ada efek sampingnya?
  ada pengecualian ga
  yg nomor 4
  nomor 2 dong
  no 5 gimana caranya
  poin ketiga kurang jelas
  langkah 2 itu di mana
  tahap terakhir ngapain
  yg pertama aja
  yang satunya?
  yang tengah
  opsi b
  yg mana
  yang paling penting yang mana
  yang paling murah apa
  yg buat pemula yang mana
  yg versi mac gimana
  yang otomatis gimana
  yg organik maksudnya
  yg pakai kurung kurawal itu apa
  yang tadi itu namanya apa
  yg barusan buat apa
  yang di atas bisa dipakai di hp?
  yang 20 persen itu dari mana
  angka 3 itu dapat dari mana
  kok dikali 100
  kenapa dibagi dua
  kenapa harus pakai titik dua di situ
  baris kedua ngapain
  tanda bintang di situ artinya apa
  bagian akhirnya aku belum nangkep
  itu apa
  itu wajib?
  itu per hari atau per bulan
  itu udah termasuk pajak belum
  itu bagus ga
  itu sama kayak array bukan
  itu berlaku buat semua jenis usaha?
  ini aman ga
  segitu cukup ga
  segitu termasuk mahal?
  kayak gitu boleh emang
  kalau gitu mending yang mana
  hal tersebut disebabkan oleh apa?
  Apakah cara tersebut efektif?
  Bagaimana cara menerapkannya?
  Mengapa demikian?
  Apa dampaknya bagi perusahaan?
  Bisa dijelaskan lebih lanjut?
  Bagaimana dengan aset tetap?
  gimana dengan facebook
  dia lahir di mana
  kapan beliau wafat
  mereka menang ga
  di sana ada apa aja
  tahun berapa itu
  siapa yang bikin
  di mana
  sejak kapan
  sampai kapan
  berapa banyak
  berapa persen
  seberapa sering
  per hari?
  tiap berapa hari
  pakai apa
  pakai aplikasi apa
  lewat mana
  buat siapa
  harus urut ga
  harus tiap hari?
  boleh lebih dari satu?
  boleh dikosongin ga
  boleh diganti margarin?
  bisa digabung ga
  bisa dari hp?
  bisa dibalik urutannya?
  bisa dibatalin lagi ga
  bisa buat angka desimal juga?
  di shopee bisa juga?
  berlaku juga buat jasa?
  perlu import dulu ga
  perlu modal berapa
  ngaruh ke ranking ga
  aman ga
  susah ga
  lama ga prosesnya
  beda ya?
  sama aja dong?
  bedanya sama set apa
  apa bedanya dengan yang tadi
  bedanya sama laba bersih?
  hubungannya sama konversi apa
  dibanding email bagusan mana
  mending mana
  dua-duanya perlu?
  keduanya bisa dipakai bareng?
  dari ketiganya mana yang paling akurat
  kalau cpm?
  klo while
  kalau yang kredit?
  kalo di linux
  kl pake excel gmn
  kalau untuk usaha jasa bagaimana?
  kalo pakai kukusan bisa?
  kalau ga punya oven
  kalau ga ada gimana
  kalo lebih dari itu?
  kalau cuma satu
  kalo hasilnya minus
  kalau angkanya di bawah 1
  kalo salah gimana
  kalau lupa ditutup kenapa
  kalo mau dari belakang
  kalau mau dihapus semua
  kalo mau ambil nilainya aja
  kalau dia ga bales juga
  kalo orangnya marah
  kalau ditolak lagi
  kalau ternyata ga cocok
  kalo udah terlanjur
  kalau 500 ribu?
  kalo jadi 3 bulan
  kalau telat sehari aja kena juga?
  kalau past tense-nya?
  nah kalau yang berbayar
  misal barangnya rusak gimana
  seandainya ga dibayar?
  dan untuk reels?
  buat youtube?
  di android?
  untuk pemula juga sama?
  tanpa library bisa?
  pakai for aja bisa ga
  selain instagram?
  atau pakai email aja
  masih error kak
  masih ga bisa
  masih sama aja
  tetep ga muncul
  tetap bantet
  udah dicoba tapi gagal
  udah aku ganti, masih merah
  sudah restart tetap begitu
  sekarang errornya beda
  sekarang malah muncul NameError
  malah jadi kosong
  kok hasilnya None
  kok punyaku beda
  kok ga ada menunya
  kok ga balance
  kok malah turun
  lho kok gitu
  di aku ga ada tombol itu
  punyaku cuma 1 persen
  punya saya versi lama
  ga ketemu kak
  ga jalan
  hasilku 12, bener ga
  eh salah, 300 ribu maksudnya
  ralat, 40 bukan 400
  maaf typo, harusnya 2 juta
  eh bukan sebulan, seminggu
  bukan itu maksudku
  bukan, yang buat toko offline
  maksudku yang di google
  maksud saya laba kotor
  bukan gitu, aku nanya cara hapusnya
  eh kebalik
  salah deh kayaknya
  yakin?
  masa sih
  beneran segitu?
  bukannya harusnya dikurangi?
  bukannya itu dilarang ya
  lah tadi katanya ga boleh
  tadi bilangnya 3 kali, kok sekarang 5
  kata temenku ga gitu
  di video beda tuh
  sumbernya dari mana
  itu ada di materi mana
  tapi kan mahal
  tapi itu ribet banget
  tp aku ga punya laptop
  tapi aku jualannya online doang
  tapi pelangganku orang tua semua
  tapi datanya ribuan baris
  tapi kenapa harus begitu
  cuma modalku kecil
  soalnya aku pakai mac
  padahal udah sesuai contoh
  oh iya, produknya makanan beku
  eh ternyata filenya excel
  belum termasuk ongkir sih
  aku pakainya yang gratisan
  berarti rugi dong
  berarti ga perlu website?
  berarti harus bikin baru ya
  jadi boleh apa ngga
  jadi totalnya berapa
  jadi yang bener yang mana
  oh jadi cuma buat angka?
  emang kenapa kalau ngga
  emangnya ngaruh?
  balik ke yang tadi, cara pasangnya gimana
  soal yang pertama tadi, kenapa begitu
  contoh buat makanan dong
  contoh kalimatnya
  contoh yang salah kayak apa
  coba pakai angka
  kasih 3 lagi
  bikin dalam tabel
  versi inggrisnya
  langkah-langkahnya dong
  kode lengkapnya mana
  jelasin lebih dalam
  why?
  how so
  how?
  meaning?
  such as
  any examples
  another one
  go on
  and then?
  what's next after that
  anything else
  which one
  which is better
  which of those is cheapest
  number 3
  the last one please
  what does the second step mean
  what about sets
  how about on mobile
  and the final?
  and if it fails?
  what if I miss it
  what if they don't reply
  what if there are more than two
  how long does it take
  how much is it worth
  how often
  how long should it be
  where do I find it
  where do I put that
  when is it
  who grades it
  who was he
  why did they do that
  what does that mean
  what is it for
  what's the formula
  what's the difference
  what's the penalty
  what are the steps
  how is that different from a tuple
  how does it compare with email
  is that good
  is that per week
  is there a limit
  is there a free option
  are there any exceptions
  does that apply to labs too
  does it work with text
  do I have to
  do they count
  can I change it later
  can I use both
  can you elaborate
  can this be automated
  same for images?
  even on weekends?
  still not working
  I tried that, same error
  now it says file not found
  that didn't help
  mine shows zero
  no, I meant the written one
  sorry, 15 not 50
  actually it's a service business
  are you sure
  that can't be right
  but you said it was optional
  but I only have a small list
  isn't that too expensive
  so I don't need it?
  so which should I pick
  ok and how do I test it
  then why use it at all
  where does the 0.5 come from
  nanti dianggap maksa dong
  ntar pembelinya kabur dong
  entar datanya hilang ga
  jadi makin lambat dong programnya
  cukup sekali aja kan
  ga perlu dicatat lagi kan ya
  pakai yang biasa aja gapapa kan
  langsung dimasukin semua aja boleh kan
  ga mending turunin harga aja?
  kenapa ga pakai list aja sekalian
  sekalian disimpan ke file gimana
  sekalian sama pajaknya dong
  mau ditambahin logo juga
  mau ganti warnanya belakangan bisa?
  pengen diurutin juga hasilnya
  udah 3 hari belum ada perubahan
  udah sebulan gitu2 aja
  udah nyoba dua kali, hasilnya ga sampai separuh
  udah kutunggu sejam ga naik2
  baru jalan dua hari sih
  dataku ada tanggalnya juga
  fileku gede banget soalnya
  tokoku belum punya website btw
  karyawanku cuma dua orang
  pelangganku mana mau isi begituan
  atasanku ga setuju, ngomongnya gimana
  orangnya tetap ngotot minta diskon
  dianya malah minta gratis
  temenku pakai windows, sama ga caranya
  biar tim lain bisa lihat juga?
  biar hasilnya sama tiap dijalankan?
  biar awet sampai seminggu?
  Apakah harus saya lakukan setiap bulan?
  Apakah perlu dihapus terlebih dahulu?
  Apakah hasilnya selalu sama?
  Apakah ada batas maksimalnya?
  Bagaimana cara mengirim laporannya ke email?
  Bagaimana jika jumlahnya tidak sama?
  Bagaimana agar tidak terulang?
  Lalu siapa yang harus menyetujuinya?
  Berapa lama biasanya sampai terlihat hasilnya?
  Kapan sebaiknya dihentikan?
  Di mana saya bisa mengaturnya?
  Apa bedanya dengan metode FIFO?
  Mana yang lebih cocok untuk pemula?
  Kalau begitu, apa yang perlu saya ubah?
  svm termasuk yang mana
  sewa gedung masuk yang mana
  tiktok termasuk juga?
  gaji ikut dihitung ga
  ongkirnya ikut dimasukin?
  nama kolomnya bisa ikut diganti?
  judulnya bisa dibikin tebal ga
  hasilnya bisa diekspor ke pdf ga
  bisa disambungin ke google sheet ga, caranya gimana
  bisa dipanggil dari file lain?
  bisa dipakai buat teks ga
  bisa dikasih nilai default?
  bisa diulang otomatis tiap minggu?
  nyimpennya ke format excel gimana
  ngukurnya pakai google analytics gimana
  nampilin grafiknya pakai seaborn gimana
  ngetesnya pakai data baru gimana
  parameternya diisi berapa
  warnanya harus sama semua?
  gulanya boleh dikurangi?
  pesannya sebaiknya ngomong apa
  nawarinnya kapan
  ditulisnya pakai huruf besar?
  dihitung dari omzet atau laba?
  dikirim pagi atau malam
  dipotong sebelum atau sesudah pajak
  diambil dari kolom mana
  cara ngambil isinya satu per satu
  cara nambahin isinya dari input user
  cara gabungin keduanya
  berapa orang yang harus ditanya
  butuh berapa sampel
  perlu izin dulu ga
  harus bayar dulu?
  wajib pakai huruf kecil?
  beneran ga bisa diubah sama sekali?
  kenapa lebih cocok buat pemula?
  kenapa ga boleh lebih dari tiga
  kenapa hasilnya beda tiap kali
  ribet nulisnya, ada yang lebih ringkas?
  versi buat jasa ada?
  ada cara tanpa bayar iklan?
  selain itu yang perlu dipantau apa
  setelah dipasang, ngeceknya lewat mana
  habis dilatih terus diapain modelnya
  kalau udah dapet daftarnya, dikirimi apa
  kalau yang beli cuma sedikit apa tetap dilanjut
  kalo aku pakai nomor pribadi biasanya aman ga
  kalau kolomnya teks semua tetap bisa?
  kalau barangnya dari dua supplier nyatetnya gimana
  trs kalo ada yang komplain di situ dijawab gimana
  nah yang bagian biaya itu isinya apa aja
  oke ngerti, terus nentuin angkanya dari mana
  sip, kalau buat yang udah pernah beli?
  and what if I'm sick that day
  and how do I export the result to a spreadsheet
  what if my group doesn't show up
  can it be handed in online
  how many pages
  what are the symptoms
  in descending order?
  with pandas?
  does the lowest one get dropped
  will I lose points
  won't that annoy people
  do I need to bring anything
  how do I pick the number
  any way to speed it up
  my data has dates too
  I only have two weeks though
  Apakah boleh saya ubah sendiri nanti?
  nyari angka yang pas pakai solver gimana
  tulisanku ada emojinya jadi gagal
  punyaku yang lihat banyak yang klik dikit
  Modal saya hanya satu juta.
  Toko saya belum punya karyawan.
  ngomongnya apa aja
  ngisinya apa aja
  ke mereka nawarin apa
  yg dari google syaratnya apa
  yg gratis dapet fitur apa dibanding itu
  Setelah itu pajaknya dihitung bagaimana?
  ok and where do we submit
  misal contohnya?
  berapa modal minimal
  berapa biaya per bulan?
  minimal budget berapa
  kalo boolean
  and a queue?
simplify: |
  belum nyantol di otak
  udah dijelasin tetep ga masuk
  penjelasannya belum nempel nih
  duh tetap ga kebayang
  tetep belum klik kak
  aduh masih blank soal itu
  masih belum paham
  ga ngerti
  aku gak paham kak
  bingung
  masih bingung nih sama penjelasannya
  kurang jelas kak
  belum nyambung
  makin bingung aku
  ga nangkep maksudnya
  jelaskan lagi
  jelasin ulang dong
  ulangi penjelasannya
  jelasin lebih sederhana
  bisa lebih simpel ga
  sederhanakan dong
  pake bahasa yang gampang dong
  pakai bahasa awam aja
  jelasin kayak ke anak sd
  bahasa manusianya gimana
  gampangnya gimana kak
  ribet banget penjelasannya
  terlalu teknis, aku ga ngerti
  istilahnya susah semua, permudah dong
  coba pakai perumpamaan
  ada analoginya ga biar paham
  jelaskan dengan cara lain
  pelan-pelan kak aku pemula, belum ngerti
  udah baca berkali2 masih ga paham yang tadi
  masih ga ngerti soal funnel, jelasin lebih gampang
  aku belum paham rekursi, coba lebih sederhana
  hah? gimana gimana
  otakku belum nyampe, ulang dong
  Saya masih belum memahami penjelasan tersebut.
  I don't get it
  I'm still confused
  that doesn't make sense to me
  explain it again
  can you make it simpler
  in plain English please
  eli5
  dumb it down for me
  say that another way
  I'm lost
  too complicated, try an analogy
  I didn't follow that explanation
  I still don't get inheritance, explain more simply
  tetap belum ngerti kak
  maksudnya gimana sih, ga paham
  bahasanya berat, bisa dipermudah?
  terangin lagi yang lebih mudah dimengerti
  kurang paham sama jawabanmu
  could you rephrase that more simply
  break it down for a beginner
  huh? I don't follow
summary: |
  rangkum
  panjang banget, persingkat dong
  sum it up for me
  too long, give me the short version
  key points please
  rangkum langkah tadi
  ringkas semua yang barusan dijelasin
  rangkumin obrolan kita dong
  intinya apa
  singkatnya gimana
  jadi kesimpulannya?
  bikin jadi 3 poin aja
  simpulkan jawaban di atas
  summarise those steps
  recap what you just said
apply: |
  contoh buat usahaku dong
  contohnya untuk bisnis saya gimana
  kalau untuk jualanku gimana
  gimana nerapinnya di tokoku
  terapkan ke usaha saya
  cocok ga cara ini buat bisnisku
  untuk kasusku sebaiknya gimana
  kasih contoh yang sesuai sama produkku
  kalau dipakai di kedai saya seperti apa
  buat usaha ternak lele saya bisa diterapkan ga
  saya akuntan, contoh penerapannya di pekerjaan saya apa
  gimana pakai ini di proyek skripsiku
  sesuaikan contohnya dengan bidang saya
  aplikasikan rumus tadi ke daganganku
  Bagaimana konsep ini diterapkan pada perusahaan saya?
  how does this apply to my business
  give me an example for my shop
  would this strategy suit my restaurant
  how can I use this in my job
  tailor that example to my situation
  I'm a teacher, how could I use this with my students
  apply this framework to my product
  kalau di bisnis travel saya contohnya kayak apa
  konsep ini kalau dipakai buat daganganku jadi gimana
  I have an online bookshop, which of these would work best
  what would this look like for my agency
  usaha saya katering rumahan, mulai dari mana
  aku jualan tas, jadi pakai yang mana
draft: |
  bikinin cta buat produk yang tadi
  buatkan versi lain yang lebih santai
  bikinin satu buat tokoku
  tulis ulang lebih pendek
  write another one, more formal
calculate: |
  punyaku biaya 300rb hasil 1jt, jadi berapa
  kalau modalnya 15rb dan jualnya 22rb?
  coba hitung pakai angkaku, 40 dari 900
  eh salah, ongkosnya 8rb, hitung ulang dong
  oke kalau targetnya 200 porsi jadi berapa
  and with 500 clicks and 20 sales?
statement: |
  ralat, budgetku 2 juta
  aku jualannya di shopee
  pembeliku rata-rata ibu muda
  selama ini aku promosi lewat instagram aja
  oh iya, usahaku sudah pindah ke surabaya
  aku belajar pakai hp, ga punya laptop
  my customers are mostly parents
  actually I closed the cafe and now do catering
book: |
  aku ambil yang jam 8 malam
  pilih slot pertama aja
  mau slot yang hari rabu
  I'll take the 10am one
  bookingkan yang jam 9 aja
cancel_booking: |
  batalkan saja yang hari senin
practice: |
  soal lagi dong
  lanjut soal selanjutnya
  satu soal lagi
  kasih soal yang lebih susah
  another question please
  next practice question
ask_mentor: |
  tanya mentor aja
  sampaikan ini ke mentor ya
  kirim pertanyaan ini ke kak rio
  lempar ke mentor aja
  jawabanmu ga membantu, tanya ke mentor aja
  iya tanyakan ke tutor saja
  pertanyaanku tadi kirim ke pengajar ya
  send this to a mentor
  can a mentor answer this instead
forget: |
  lupakan yang barusan aku ceritain
  yang tadi jangan diingat
  forget what I just told you
