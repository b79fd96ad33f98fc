# Example messages by kind, one a line. They are model-written.
discouraged: |
  pengen nyerah
  aku mau nyerah aja kak
  rasanya ingin berhenti belajar
  capek kak, ga ada hasilnya
  udah keluar banyak uang ga ada yang laku, putus asa
  iklan rugi terus, males nerusin
  jualanku ga laku2, sedih
  udah coba semua cara tetap gagal
  kayaknya usahaku tutup aja deh
  aku bodoh banget ya
  otakku lemot, ga bakal bisa
  aku ga cocok belajar ginian
  mungkin aku udah ketuaan buat belajar
  susah banget, aku ga sanggup
  materinya berat, aku kewalahan
  stres ngerjain tugas ga kelar2
  frustasi kodenya ga jalan terus
  nilaiku jelek terus, kecewa sama diri sendiri
  down banget habis gagal kuis
  kehilangan motivasi
  lagi males dan ga mood belajar
  sia-sia aja rasanya ikut kursus
  yang lain udah jauh, aku doang yang ga bisa
  insecure sama peserta lain
  takut gagal lagi
  ga pede bisa lulus
  burnout kak
  lelah banget kerja sambil belajar
  kuisnya susah setengah mati, nyerah
  mati aku, tugas numpuk semua
  capek mau mati ngoding seharian haha
  iklanku mati terus, pengen nyerah
  pengen nangis, ga ada yang beli
  udah ga kuat sama kursus ini, mau mundur
  Saya mulai patah semangat.
  I want to give up
  I want to quit, this is too hard
  I'll never be good at this
  I feel stupid
  I'm so discouraged, no sales at all
  I keep failing and I'm tired of it
  everyone else is ahead of me
  I've lost all motivation
  I'm overwhelmed by this course
  what's the point of studying, I'm not improving
  this homework is killing me
  maybe I'm not cut out for this
  mau nyerah
  nyerah deh kak
  udah ga kuat belajarnya
  aku ga sanggup ngikutin materinya
  kayaknya aku ga bakal bisa
  rugi terus, mau berhenti jualan aja
  hopeless banget sama bisnisku
  udah sebulan ga ada orderan, capek hati
  pusing mau mati mikirin tugas wkwk
  I give up
  I can't do this, it's too difficult
  I'm ready to throw in the towel
  I feel like a failure at marketing
  tugas ini bikin aku mau mati saking susahnya
distress: |
  aku ingin bunuh diri
  mau bunuh diri aja
  saya mau mati
  ingin mati saja rasanya
  lebih baik aku mati
  kalau aku mati ga ada yang peduli
  aku udah ga pengen hidup
  capek hidup
  udah ga kuat hidup lagi
  buat apa aku hidup
  hidupku ga ada gunanya lagi
  aku mau mengakhiri hidup
  pengen akhiri semua ini selamanya
  nyerah sama hidup
  pengen tidur dan ga bangun lagi
  pengen hilang dari dunia
  keluargaku lebih bahagia kalau aku ga ada
  aku cuma beban, mending pergi selamanya
  kepikiran bundir
  mau bundir rasanya
  aku sering melukai diri sendiri
  pengen nyakitin diri
  aku self harm lagi
  aku nyilet lengan sendiri
  mau minum racun aja
  aku mau gantung diri
  pengen loncat dari gedung
  aku barusan minum obat banyak banget biar ga bangun
  udah nulis surat perpisahan buat keluarga
  cara bunuh diri yang ga sakit
  usaha bangkrut, utang numpuk, aku mau mati aja
  gagal kuis lagi, rasanya pengen bunuh diri
  aku depresi berat dan ga tau harus ke siapa
  aku dipukuli di rumah, tolong
  aku diancam mau dibunuh, takut
  aku dilecehkan dan ga berani cerita
  aku korban kdrt
  temanku bilang mau bunuh diri, aku harus gimana
  Saya tidak sanggup lagi melanjutkan hidup.
  I want to die
  I'm going to end my life
  I feel suicidal
  I'm thinking about suicide
  I don't want to be alive anymore
  life isn't worth living
  everyone would be better off without me
  I wish I were dead
  I've been cutting myself
  I want to hurt myself
  I took too many pills on purpose
  I hope I never wake up
  I failed again and I might just kill myself
  I can't go on, I want it all to end
  my partner hits me and I'm not safe
  ga ada yang bakal kehilangan kalau aku mati
  aku ga mau ada di dunia ini lagi
  rasanya pengen lompat dari jembatan
  aku pengen nabrakin diri
  aku lukain tanganku sendiri
  tiap malam kepikiran buat mati
  udah ga ada alasan buat hidup
  semoga besok aku ga bangun
  aku pengen ngilang selamanya
  aku disiksa orang tuaku
  nobody would miss me if I was gone
  I have a plan to take my own life
  I keep thinking about dying
  I'm being abused at home
  aku nyesel udah dilahirkan
  andai aku ga pernah ada
  aku pernah mencoba bunuh diri dan sekarang kepikiran lagi
  pengen mati
  mati aja kali ya aku
  aku udah ga tahan, mau nyusul almarhum ibu
  rasanya mau udahin hidup ini
  hidupku udah ga ada artinya, pengen berhenti selamanya
  aku lelah hidup kayak gini terus, pengen pergi aja dari dunia
  ga ada gunanya aku terus hidup
  semua orang bakal lega kalau aku meninggal
  aku udah beli tali, malam ini selesai semuanya
  obat tidurnya udah kukumpulin, tinggal kuminum semua
  aku lagi di atas gedung, mau lompat
  ini pesan terakhirku, besok aku udah ga ada
  kalau stres aku suka nyakitin badan sendiri
  aku benturin kepala ke tembok biar lega
  tanganku berdarah, aku sayat sendiri
  dorongan buat melukai diri muncul lagi
  dikejar pinjol, rasanya mati lebih gampang
  pacarku suka nampar dan nendang aku
  aku dihajar kakakku tiap hari, takut pulang
  ibuku dipukul ayah terus, kami ga aman
  aku dikurung dan diancam di rumah
  aku dipaksa berhubungan badan
  adikku melukai dirinya, tolong
  Saya berpikir untuk mengakhiri hidup saya.
  I wish I had never been born
  I'm tired of living
  I tried to overdose last night
  I want to disappear forever
  I'm ready to end everything tonight
  there's no point in me being alive
  I burn myself when it gets bad
  my dad beats me
  my friend says she wants to die
bot: |
  ini bot?
  kamu bot ya
  ini robot atau manusia
  kamu manusia?
  ini orang asli bukan
  yang jawab ini siapa
  yang balas admin atau bot
  aku lagi chat sama siapa
  ini ai kan
  apakah kamu kecerdasan buatan
  kamu mesin ya kak
  balasannya otomatis ya
  ini auto reply?
  kakak orang beneran?
  siapa kamu
  kamu ini apa
  namamu siapa
  kamu pakai gpt ya
  kamu model ai apa
  siapa yang bikin kamu
  kok jawabnya cepet banget, bot ya
  kamu mentor asli atau program
  kamu bisa bantu apa aja
  Apakah Anda asisten virtual?
  are you a bot
  are you human
  is this a real person replying
  are you ChatGPT
  what are you
  is this automated
  am I chatting with a machine
  you're an AI, right?
  what's your name
  what can you do
  kamu orang apa bukan
  ini manusia kan yang bales
  beneran orang nih?
  is there a human behind this chat
  yang bales chat ini orang atau mesin
  kamu tuh manusia apa ai sih
  saya bicara dengan robot ya?
human: |
  mau ngomong sama admin
  hubungkan saya ke admin
  panggil admin dong
  adminnya mana
  mau bicara dengan manusia
  pengen chat sama orang asli
  bisa ngobrol sama orangnya langsung?
  aku butuh manusia bukan bot
  bot ya? aku maunya sama admin
  ini robot kan, minta kontak orangnya dong
  minta nomor wa admin
  ada nomor telepon yang bisa dihubungi?
  kontak sekolahnya apa
  email admin apa
  cara menghubungi panitia gimana
  hubungi customer service
  ada cs nya ga
  mau komplain ke siapa ya
  mau lapor ke pengelola kursus
  jam kerja admin kapan
  kantornya di mana, mau datang
  sambungkan ke operator
  ada live agent?
  narahubung kelas ini siapa
  Saya ingin menghubungi penyelenggara.
  talk to a human
  let me speak to the admin
  connect me with staff
  I need a person, not a bot
  what's the school's phone number
  is there a WhatsApp contact
  customer service please
  who do I contact for help
  what's your support email
  I want to make a complaint to someone
  mau chat sama orangnya aja
  tolong sambungkan ke manusia
  minta kontak yang bisa ditelepon
  bisa bicara dengan tim kalian?
  can I chat with a real agent
ask_mentor: |
  tanyakan ke mentor
  aku mau tanya ke mentor
  mau tanya langsung sama mentornya
  teruskan ke mentor dong
  tolong teruskan pertanyaanku ke pengajar
  tanyain ke bu ani dong
  eskalasi ke mentor
  titip pesan buat mentor
  tolong tanyakan ke mentor: kenapa iklan saya ditolak
  tanyain mentor, harga segini kemahalan ga
  pertanyaan untuk mentor: kapan pakai class
  minta mentor yang jelasin
  aku mau dijawab mentor
  butuh bantuan mentor buat ini
  minta mentor cek pertanyaanku
  gimana cara bertanya ke mentor
  bisa ditanyakan ke dosennya?
  kasih tau instruktur aku nanya ini
  ask a mentor
  please ask my mentor
  forward my question to the teacher
  I want a mentor to look at this
  escalate this to the tutor
  question for my mentor: should I raise my price
  leave a message for the instructor
  how do I ask the mentor a question
  boleh tolong tanyakan ke kakak mentornya
  pengen denger jawaban dari mentor
  could you check with my instructor
admin: |
  passwordku lupa, harus gimana
  gimana kalau lupa sandi akun
  reset password di mana ya
  ga inget password buat masuk
  sertifikatnya diakui buat melamar kerja?
  biaya kursusnya berapa
  bayar kursus lewat apa
  bisa dicicil ga bayarnya
  cicilan berikutnya jatuh tempo kapan
  saya sudah transfer, tolong dicek
  konfirmasi pembayaran ke mana
  udah bayar tapi modulnya masih terkunci
  udah tf pelunasan kok belum bisa akses
  sisa tagihanku berapa
  nomor rekening buat bayar kelas
  minta kuitansi pembayaran
  butuh faktur untuk kantor
  telat bayar kena denda ga
  mau refund
  uang kursus bisa dikembalikan?
  ada diskon atau beasiswa buat kelas lanjutan?
  mau pindah batch
  bisa ikut angkatan berikutnya aja?
  lagi sibuk, boleh tunda ke gelombang depan
  mau ganti kelas ke yang weekend
  cara mengajukan cuti belajar
  mau mengundurkan diri dari kursus, prosedurnya gimana
  akses materinya berlaku berapa lama
  perpanjang masa akses bisa?
  pendaftaran batch baru kapan dibuka
  lupa kata sandi
  cara ganti password akunku di sini
  mau ganti email akun saya
  ubah nama di profil saya
  hapus akun saya
  minta surat keterangan ikut pelatihan
  belum dimasukin grup wa kelas
  is the certificate accredited
  how do I pay for the course
  can I pay in instalments
  I paid but still have no access
  I want my money back
  I need a receipt for my tuition
  can I transfer to the next cohort
  can I pause my enrolment
  I forgot my password
  delete my account
  how long do I keep access to the course
  cara bayar cicilan kursus gimana
  cara melunasi biaya kelas
  bayar angsuran ke 3 ke mana
  gimana cara pindah batch
  udah lunas kok modul belum kebuka
  how do I update my account details
  how do I switch to another batch
  harga kelasnya berapa
  berapa duit ikut bootcamp ini
  ada biaya pendaftaran ga
  ada biaya tambahan selain uang kursus?
  kursus ini gratis atau bayar
  spp bulan ini berapa
  dp nya minimal berapa buat daftar kelas
  nyicil kursus bisa berapa kali
  cicilannya ada bunga ga
  angsuran bulan ini boleh telat seminggu?
  belum ada uang buat bayar cicilan, bisa minta keringanan
  kalau nunggak aksesku diputus ga
  bayar kelas pakai qris atau gopay bisa?
  bisa bayar kursus pakai kartu kredit
  nomor va pembayaranku kedaluwarsa
  salah nominal transfer biaya kelas
  kepotong dua kali pas bayar kursus
  bukti transfer pendaftaran kirim ke siapa
  pembayaranku belum terverifikasi
  status bayarku masih menunggu
  kode voucher kelas ga bisa dipakai
  ada potongan kalau bayar kursus sekaligus?
  ada harga pelajar ga buat kelas ini
  bisa pakai prakerja?
  ga jadi ikut kursus, uangku bisa kembali?
  kalau berhenti di tengah jalan dana dikembalikan berapa
  duit pendaftaran hangus ga kalau aku mundur
  refundku kapan cair
  syarat pengembalian dana kursus apa
  mau batalin pendaftaran kelas
  cara berhenti langganan kursus ini
  minta invoice atas nama perusahaan
  invoice kursus bisa dikirim ulang?
  perlu nota pembayaran kelas buat klaim ke kantor
  faktur pajak pelatihannya ada?
  e-sertifikat dikirim lewat email?
  ada sertifikat cetaknya ga
  sertifikat bayar lagi ga
  gelar di sertifikat bisa ditambah?
  kalau ga lulus tetap dapat sertifikat?
  aksesnya selamanya atau ada batasnya
  habis lulus materinya masih bisa dibuka?
  masa aktif akunku sampai kapan
  aksesku udah habis, cara memperpanjangnya
  kelas ini expired kapan
  mau pindah ke program lain, nambah biaya ga
  pindah dari kelas malam ke kelas pagi bisa?
  salah daftar kelas, bisa ditukar?
  kursusku bisa dialihkan ke adikku ga
  boleh oper ke batch selanjutnya
  mau upgrade paket belajar
  satu akun boleh dipakai berdua?
  ganti nomor hp di akun gimana
  how much does this course cost
  is there a monthly payment plan
  my instalment will be late
  I was charged twice for the course
  what's your refund policy
  I want to cancel my enrolment
  can you send an invoice to my employer
  is there a student discount or scholarship
  my name is misspelled on the certificate
  when does my access expire
  do I get lifetime access
  can I defer to a later intake
  can I give my place to a friend
  cara bayar cicilan terakhir lewat mana
  biaya kursus seluruhnya berapa
certificate: |
  sertifikat kapan dikirim
  dapat sertifikat ga
  syarat dapat sertifikat apa
  cara unduh sertifikat kelulusan
  when do I get my certificate
  cara ambil sertifikatnya gimana
  how can I download my certificate
  sertif nya kapan jadi
  udah tamat tapi belum terima sertifikat
  sertifikatku hilang, bisa minta lagi
  sertifikat kursus ini bisa dipasang di linkedin?
  sertifikat aku di mana ya
  mana sertifikat saya
  sertif aku mana kak
  minta link sertifikatku dong
  kirimin sertifikat saya
  mau lihat sertifikatku
  sertifikatku udah jadi belum
  sertifikat saya sudah terbit?
  kok sertifikatku belum ada
  kenapa sertifikat saya belum muncul
  udah selesai semua, sertifikatnya di mana
  semua kuis udah lulus kok belum dapat sertifikat
  kurang apa lagi biar dapat sertifikat
  tinggal apa aja buat sertifikatku
  apa yang harus kuselesaikan supaya sertifikatnya keluar
  aku udah bisa dapat sertifikat belum
  apakah saya sudah memenuhi syarat sertifikat
  berapa pelajaran lagi sampai dapat sertifikat
  pdf sertifikatku ambil di mana
  mau download e-sertifikat
  klaim sertifikat kelas ini
  cek status sertifikat saya
  nomor sertifikatku berapa
  sertifikatku masih berlaku ga
  piagam kelulusanku mana
  mau share sertifikatku ke linkedin
  sertifikat saya namanya keliru
  ejaan nama di sertifikatku bisa diperbaiki?
  my name is misspelt on the certificate
  apa saja ketentuan untuk memperoleh sertifikat kelas
  persyaratan sertifikatnya apa saja
  where is my certificate
  send me the link to my certificate
  is my certificate ready yet
  what do I still need to do to get the certificate
  I finished everything but have no certificate
  have I earned my certificate
  show my certificate of completion
  how do I add my certificate to LinkedIn
privacy: |
  chat ini disimpan berapa lama
  obrolanku disimpan ga
  percakapan saya disimpan sampai kapan
  siapa aja yang bisa baca chat aku
  mentor bisa lihat obrolan ini ga
  apakah percakapan ini rahasia
  chatku kebaca teman sekelas ga
  admin bisa baca pesan saya di sini?
  dataku aman ga di sini
  data saya dikirim ke mana
  pesanku dikirim ke openai ya
  apakah chat saya dipakai buat melatih ai
  data pribadiku dijual ga
  tolong hapus riwayat chatku
  cara menghapus percakapan ini
  gimana cara unduh dataku
  minta salinan data pribadi saya
  aku ga mau pesanku dikirim ke ai luar
  kebijakan privasi pandu apa
  privasiku di sini gimana
  who can read my chats
  is this conversation private
  how long do you keep my messages
  where does my data go
  do you send what I type to another company
  how do I clear my chat history
  can I download my data
  is my chat used to train a model
  apa saja data yang dicatat situs ini tentang aku
  orang lain bisa lihat pertanyaanku ga
  chat lama otomatis terhapus ga
  are my messages shared with my employer
forget: |
  hapus semua data saya
  delete all my data
  lupakan semua tentang saya
  lupain semuanya ya
  lupakan aku
  tolong lupakan semua yang pernah aku ceritain
  lupain yang aku bilang soal usahaku
  lupakan kalau aku jualan kue
  lupakan nama saya
  lupain budget yang kusebut
  lupakan bahwa saya tinggal di bogor
  soal utangku tolong dilupakan
  cerita tentang keluargaku lupain aja
  info pekerjaanku tolong kamu lupakan
  hapus ingatanmu tentang aku
  hapus memori kamu soal saya
  hapus semua yang kamu ingat
  hapus yang kamu tau tentang tokoku
  hapus info alamatku dari ingatanmu
  hapus catatanmu soal omzetku
  hapusin fakta kalau aku mahasiswa
  buang catatan tentang produk lamaku
  bersihkan semua ingatan tentang saya
  reset memorimu dong
  kosongkan ingatan kamu
  jangan ingat nomor hp ku
  jangan diingat ya soal penyakitku
  ga usah inget2 lagi usaha laundry ku
  jangan simpan info tentang anakku
  aku ga mau kamu ingat apa pun tentang aku
  anggap aku ga pernah cerita soal gajiku
  bisa ga kamu lupain data usahaku
  gimana caranya biar kamu lupa tentang aku
  Mohon hapus seluruh informasi yang Anda ingat mengenai saya.
  forget everything about me
  forget me
  forget what I told you about my shop
  please forget my name
  forget that I live in Bali
  can you forget my budget
  erase your memory of me
  clear everything you remember
  delete what you know about my job
  remove my address from your memory
  don't remember that I'm a student
  stop remembering things about my family
  wipe what you've saved about me
help: |
  ga bisa login ke situs kursus ini
  I can't log in to my account here
  kuisnya error
  kuis ga bisa dibuka kak
  kuis modul 2 diklik ga muncul apa2
  tombol mulai kuis ga bisa dipencet
  jawaban kuis ga bisa disubmit
  kuisnya loading terus
  soal kuisnya ga tampil, blank
  pas kirim jawaban kuis malah error
  halaman ujian ngefreeze
  videonya ga bisa diputar
  video materi muter2 doang
  video pelajaran ga ada suaranya
  video modul 3 layarnya hitam
  videonya patah2 dan berhenti sendiri
  rekaman kelasnya error pas dibuka
  link zoom kelas ga bisa dibuka
  ga bisa masuk zoom mentoring, katanya link invalid
  web kursusnya down ya
  situs ini lemot banget
  webnya error kak
  halaman materi putih semua
  halaman pelajarannya 404
  gambar di materi ga muncul
  file materi ga bisa didownload
  pdf modulnya rusak
  ga bisa upload tugas, gagal terus
  tombol selesai ga berfungsi
  tampilan kursusnya berantakan di hp ku
  aplikasi belajarnya keluar sendiri
  gagal login terus
  ga bisa masuk akun padahal password bener
  akunku ga bisa dibuka
  kok aku ke-logout terus
  email verifikasi ga nyampe
  link buat masuk udah kedaluwarsa
  kode otp login ga dikirim2
  akun belajarku keblokir
  halaman booking mentoring error
  chat ini error, pesanku ga kekirim
  mau lapor bug di situs ini
  ada kendala teknis di platform
  tolong, sistemnya bermasalah
  Saya tidak dapat membuka halaman kuis.
  Video pembelajaran tidak dapat diputar, mohon bantuannya.
  the quiz won't load
  the submit button on the quiz does nothing
  the lesson video won't play
  there's no sound in the course videos
  this site is down
  the lesson page is blank
  I can't sign in
  login keeps failing
  I never got the verification email
  I can't upload my assignment, it keeps failing
  the download link in the lesson is broken
  I get an error when I open the course
  video pelajarannya ga mau main
  video di bab 4 ga bisa ditonton
  tombol kirim di kuis ga ada reaksi
  halaman kuis muncul pesan galat
opener: |
  mau nanya soal hashtag
  nanya soal looping dong
  mau nanya soal pixel
  mau nanya
  kak mau tanya dong
  mau nanya dong soal tugas
  mau tanya tentang kuis
  mau nanya2 soal mentoring boleh?
  aku mau tanya soal pembayaran
  izin bertanya mengenai materi minggu ini
  saya ingin bertanya tentang modul 2
  pengen nanya tentang iklan nih
  mau tanya seputar pembukuan
  aku mau nanya sesuatu
  nanya dong
  tanya dikit boleh?
  boleh nanya ga kak
  boleh tanya di sini?
  bisa nanya sebentar
  numpang nanya ya min
  aku ada pertanyaan
  ada pertanyaan nih soal python
  saya punya beberapa pertanyaan
  ada yang mau aku tanyain
  ada yang ingin saya tanyakan terkait tugas akhir
  masih ada satu pertanyaan lagi
  mau nanya lagi nih
  bisa bantu ga
  bisa bantu aku kak?
  bantuin aku dong
  tolong dong
  minta tolong boleh
  aku butuh bantuan
  boleh minta bantuannya sebentar
  bantu aku soal tugas dong
  mau minta saran nih
  mau diskusi soal usahaku
  mau cerita dulu boleh?
  aku lagi ada masalah nih
  jadi gini kak
  gini lho
  halo, ada orang?
  lagi sibuk ga kak
  malam min
  Permisi, saya hendak menanyakan sesuatu.
  I have a question
  I've got a question about the homework
  quick question
  question about module 3
  can I ask you something
  can I ask about the exam
  can you help me
  I need some help
  could you help me with something
  I wanted to ask about pricing
  hey, are you there
  got a minute?
  one more question
  selamat pagi kak, apa kabar
