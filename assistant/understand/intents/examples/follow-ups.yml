# Messages that need the turns before them, by kind, one a line. They are model-written.
# The examples in every other file stand alone.
question: |
  contohnya?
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
  kalo dictionary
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
