# Example messages by kind, one a line. They are model-written.
apply: |
  ada saran buat usaha saya?
  funnel yang pas buat usahaku apa
  aku jualan baju anak, contoh kontennya apa ya
  saya jual madu, strategi yang cocok apa
  aku punya salon kecil, promosinya gimana ya kak
  bisnisku jasa desain, buyer personanya kayak apa
  jualanku frozen food di solo, iklan apa yang pas
  aku buka barbershop, mending instagram atau tiktok
  produk saya sabun herbal, usp nya apa ya
  toko online ku cocoknya pakai channel apa
  target pasar buat kue buatanku siapa
  kafeku sepi pengunjung, enaknya diapain
  aku guru sd, materi ini bisa dipakai gimana di kelasku
  model apa yang cocok buat data di kantorku
  harga yang pas buat produkku gimana nentuinnya
  I sell handmade candles, what would my funnel look like
  I own a car wash, how should I advertise
  what would you recommend for my startup
  my company sells software, who should I target
  aku jualan sepatu bekas, enaknya promosi lewat apa
  saya buka les musik, gimana cara dapat murid
  aku punya toko bangunan, mending pakai google atau facebook
  usahaku minuman boba, contoh penawarannya dong
  I run a yoga studio, what should I post
feedback: |
  cek tulisanku dong
  tolong cek caption saya
  periksa teks iklan saya ini
  review copy ku dong kak
  koreksi kalimat ini
  kasih masukan buat headline ku
  minta feedback untuk draft email saya
  kritik dan saran buat naskahku
  captionku udah oke belum
  copy ini udah menarik belum
  kalimat iklanku kurang apa
  gimana menurutmu tulisan saya
  nilai slogan buatanku
  cek iklanku: Diskon 30% semua sepatu, hanya hari ini!
  tolong review: Bosan masak? Pesan katering kami, gratis ongkir
  ini captionku: Gamis adem buat lebaran, stok terbatas. bagus ga?
  "Sambal pedas bikin nagih" udah pas belum buat judul?
  judul emailku "Jangan lewatkan promo ini" menarik ga
  aku nulis gini: Cuci sepatu kilat 1 jam jadi. ada yang perlu diperbaiki?
  bagusan mana, "Beli sekarang" atau "Ambil diskonmu"?
  ini draftku, tolong dikomentari
  perbaiki tulisanku ini: kami jual kue enak murah meriah
  cek grammar kalimatku: she go to school everyday
  tolong periksa kode saya, sudah benar belum: for i in x: print(i)
  jawaban esaiku udah bener belum, tolong dinilai
  aku udah buat landing page, teksnya begini, tolong cek
  hook videoku udah kuat belum: Capek jerawat ga ilang?
  Mohon tanggapan atas rencana yang saya tulis di bawah ini.
  check my caption
  can you review my ad copy
  give me feedback on this headline: Sleep better tonight
  proofread my paragraph
  is my subject line good enough? "Your gift is waiting"
  here's my draft, what would you improve
  rate my product description
  critique my pitch: We help small shops sell online
  does this sound okay: Buy two, get one free
  look over the code I wrote and tell me if it's good
  I wrote this intro, any thoughts?
  komentari draft ku dong
  tulisanku ini udah enak dibaca belum
  kasih nilai buat copy buatanku
  cek kodeku dong, ada yang kurang ga: x = int(input())
  tolong review program yang aku tulis
  teks promo ini gimana kak: Beli 2 gratis 1 khusus jumat
  udah bener belum kalimatku: Kopi lokal rasa juara
  how can I improve this text: We are the best in town
draft: |
  bikinin caption dong
  buatkan 5 caption untuk produk saya
  bikin caption ig buat jualan bakso
  tulisin copy iklan buat tokoku
  buatin headline yang menarik
  tolong tuliskan email promosi
  buatkan pesan wa untuk pelanggan lama
  bikinin naskah reels tentang skincare
  buatkan tagline usaha laundry
  minta kata-kata promosi buat kue kering
  bikinin bio toko
  buatin deskripsi buat di marketplace
  tolong buat teks landing page
  draftin surat penawaran dong
  karangin cerita brand aku
  susunkan kalender konten seminggu
  kasih 3 pilihan judul buat artikelku
  carikan ide nama merek
  minta 10 ide konten buat akunku
  bisa bantu nulis caption giveaway?
  tolong bikinkan balasan untuk komplain pembeli
  buatkan kerangka proposal
  tuliskan paragraf pembuka tentang lingkungan
  aku jual hijab, bikinin iklannya dong
  butuh caption buat postingan besok, buatin ya
  Mohon dibuatkan draf pengumuman diskon.
  write a caption for me
  write 5 ad headlines for my cafe
  draft a welcome email
  create a product description for my soap
  make me a slogan
  give me three caption ideas for my post
  compose a message to my clients
  generate a video script about coffee
  can you write the copy for my landing page
  come up with some names for my brand
  I need a tagline, write one
  help me write a cover letter
  bisa buatkan iklan untuk toko bunga?
  dibuatkan contoh pesan promosi bisa kak?
  kasih ide caption buat produkku
  bikinkan 3 hook buat videoku
  tolong buatin kata sambutan
  buatin copy untuk jasa servis ac
  could you write an ad for a cleaning service
  suggest five titles for my blog post
calculate: |
  hitungin roas ku dong
  tolong hitung margin saya
  bantu itung biaya per klik iklanku
  iklan habis 200rb, omzet 900rb, roas berapa
  keluar 1jt dapat penjualan 4jt, bagus ga
  biaya 150 ribu, klik 300, berapa cpc saya
  tayangan 20000 klik 250 ctr nya berapa
  100 orang chat, 7 yang beli, berapa persen
  hpp 8000 mau untung 30%, harga jualnya berapa
  beli 50rb jual 75rb untungku berapa persen
  kalau budget 600rb buat 14 hari, per hari berapa
  target 100 pembeli, konversi 2%, butuh berapa pengunjung
  sewa 2 juta, laba per porsi 5 ribu, balik modal berapa porsi
  udah spend 1,5jt dapet 12 leads, cpl ku brp
  pelanggan belanja 80rb 6 kali setahun, ltv nya berapa
  follower 5000 like 150 komen 20 engagement rate aku berapa
  kirim 800 email dibuka 120, open rate berapa
  harga 250rb diskon 15% jadi berapa
  hitung cpm kalau biaya 90.000 dan tayang 30.000
  omzetku bulan lalu 6jt sekarang 7,5jt naik berapa persen
  nilai saya 70, 85 dan 90, rata-ratanya berapa
  pinjam 10 juta bunga 12% setahun cicilannya berapa
  berat 60 kg tinggi 165, bmi saya berapa
  dari 200 data yang benar 170, akurasi modelku berapa
  Dengan biaya Rp 2.000.000 dan pendapatan Rp 5.000.000, berapa ROI saya?
  calculate my ROAS: spend 400, revenue 1500
  I paid $60 for 120 clicks, what's the CPC
  cost is 12 and I sell at 20, what is my margin
  5000 visitors and 75 orders, what's my conversion rate
  can you work out my break-even with 3000 fixed costs and 15 profit each
  if my budget is 900 a month how much per day
  do the math for me: 40 sales out of 1600 clicks
  we lost 8 of 200 subscribers, what's our churn
  my scores are 60, 72 and 95, compute the average
  anggaranku 1,5 juta per bulan, per minggunya jadi berapa
  sehari 40rb, sebulan habis berapa
  abis 600rb dapet 20 order, per order kena berapa
  modal 3jt balik 4,2jt, untung berapa persen
  klik 90 dari 6000 tayangan, bagus ga ctr ku
  revenue was 3200 on 800 ad spend, is that profitable
  dana 900rb buat 3 minggu, sehari dapet berapa
  400 sent and 36 clicked, what percent is that
  omzet 12jt biaya 9jt, aku untung berapa
screenshot: |
  udah lihat screenshot ku?
  ss nya udah aku kirim
  liat ss ku dong
  ini ss dashboard iklanku, kenapa rugi ya
  aku kirim gambar ya
  boleh kirim foto ga di sini
  cara kirim screenshot ke chat ini gimana
  gambarnya masuk ga
  fotonya kelihatan?
  cek gambar di atas
  tolong lihat foto yang kulampirkan
  seperti di screenshot ini
  di ss itu errornya apa
  aku fotoin aja ya layarnya
  nih tangkapan layarnya
  bisa lihat gambar kan kamu
  analisa screenshot insight ku
  baca tulisan di foto ini
  aku udah upload gambarnya tadi
  mau lampirin file gambar bisa?
  itu capture-an hasilku, bener ga
  skrinsyutnya udah nyampe?
  Saya lampirkan tangkapan layar, mohon dilihat.
  did you get my picture
  can you see my screenshot
  here's a screenshot of the error
  I attached a photo
  can I send you an image
  what's wrong in this picture I sent
  are you able to view images
  see the pic above
  take a look at my screen capture
  udah kufoto nih, coba cek
  screenshotnya kebaca ga
  kalau aku kirim ss bisa dicek?
  barusan aku share gambar grafiknya
  I just uploaded a screenshot, any idea?
recall: |
  apa yang kamu ingat tentang saya
  kamu masih inget aku ga
  kamu tau apa soal aku
  data apa yang kamu simpan tentangku
  usahaku apa ya
  bisnis saya apa coba
  tadi aku bilang jualan apa
  inget ga produk yang aku jual
  apa tujuan saya ikut kursus ini
  target saya tadi apa
  goal ku apa ya yang pernah aku ceritain
  siapa nama saya
  aku tinggal di mana, ingat?
  pekerjaanku apa tadi
  berapa anggaran yang tadi saya sebutkan
  aku pernah cerita apa aja
  tadi aku ngomong apa
  pertanyaan pertamaku apa
  sebelumnya saya bertanya tentang apa
  tadi kita bahas apa
  minggu lalu kita sampai bahas apa
  kemarin aku mutusin pakai apa ya
  ingetin lagi apa yang kubilang soal pelangganku
  nama brand ku apa hayo
  sebutkan yang kamu ketahui tentang usaha saya
  Apakah Anda masih mengingat percakapan kita sebelumnya?
  what do you know about me
  do you remember me
  what is my business
  what was my goal again
  what's my name
  what did I say earlier
  what did we talk about last time
  what was my first question
  do you recall the budget I mentioned
  what did I say I sell
  tell me what you have saved about me
  usahaku apa
  produkku apa ya, inget?
  apa target yang aku tulis waktu itu
  aku tadi bilang tinggal di mana
  kamu udah tau usahaku kan
  apa tujuanku belajar di sini, masih ingat?
  what's my shop called
  do you know what I do for a living
  harapanku buat anak-anak apa ya
  apa impian saya untuk hidup ke depan
  apa keinginan saya bagi istri dan anak
  aku pengen ngasih apa ke ibuku
  apa yang pernah kuceritakan soal keluargaku
  what are my hopes for my family
  kondisi kesehatanku gimana, masih ingat?
  aku takut sama apa sih
  seberapa mahir aku pakai komputer
  saya maunya dijawab seperti apa
  model jawaban yang kusuka apa
  kenapa aku minta penjelasan singkat
  siapa yang membiayai kursus saya
  pelangganku bayar pakai apa
  sertifikat apa yang sudah dimiliki usahaku
  siapa teman usahaku
  siapa yang biasanya bantu aku
  hp yang aku pakai apa
  aku biasanya sempat belajar kapan
  aku ini siapa
  who am I to you, remember?
  how do I prefer my answers
statement: |
  aku jualan baju online
  saya punya usaha kopi di malang
  usahaku keripik singkong
  bisnis saya jasa cuci sepatu
  aku buka warung makan dekat kampus
  produkku sabun organik, harganya 25rb
  tokoku namanya Dapur Ibu
  aku baru mulai usaha 2 bulan
  saya belum punya bisnis
  sekarang aku ga jualan kue lagi, pindah ke minuman
  anggaran saya 500 ribu per bulan
  omzet saya sekitar 5 juta
  aku udah mutusin pakai tiktok
  target saya 100 pelanggan tahun ini
  tujuanku ikut kelas ini biar bisa kerja remote
  aku pengen jadi programmer
  cita-citaku buka toko sendiri
  nama saya Budi
  panggil aku Tia aja
  kenalin aku dewi dari medan
  saya tinggal di makassar
  umurku 35 tahun
  aku mahasiswa semester 5
  saya karyawan swasta
  saya seorang guru matematika
  aku pemula, belum pernah belajar ini
  aku udah pernah belajar java sedikit
  aku cuma bisa belajar malam hari
  aku sukanya penjelasan yang singkat
  tolong ingat ya, aku jualan parfum
  fyi aku lagi ngerjain skripsi tentang data cuaca
  I sell handmade jewellery
  my business is a pet shop
  I have a bakery in Jakarta
  my name is Sam
  I'm a complete beginner
  I work as an accountant
  I want to switch careers to tech
  my budget is 100 dollars a month
  I prefer short answers
  I live in Bali
  remember that I only study on weekends
  I'm aiming for 50 orders a week
  aku kerja jadi staf di kantor
  saya admin di sebuah klinik
  kerjaanku customer service
  namaku Andi
  perkenalkan saya Lina, pemilik toko roti
  aku biasanya belajar pagi sebelum kerja
  aku lebih paham kalau pakai contoh
  saya reseller kosmetik
  I'm a student from Surabaya
  I just started a clothing brand
  aku lupa terus orangnya, jadi suka nyatet
  aku masih awam soal akuntansi
  my dream is to open a bakery
