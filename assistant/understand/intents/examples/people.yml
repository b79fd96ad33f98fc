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
  tanya mentor aja
  aku mau tanya ke mentor
  mau tanya langsung sama mentornya
  teruskan ke mentor dong
  tolong teruskan pertanyaanku ke pengajar
  sampaikan ini ke mentor ya
  kirim pertanyaan ini ke kak rio
  tanyain ke bu ani dong
  lempar ke mentor aja
  eskalasi ke mentor
  titip pesan buat mentor
  tolong tanyakan ke mentor: kenapa iklan saya ditolak
  tanyain mentor, harga segini kemahalan ga
  pertanyaan untuk mentor: kapan pakai class
  minta mentor yang jelasin
  aku mau dijawab mentor
  jawabanmu ga membantu, tanya ke mentor aja
  butuh bantuan mentor buat ini
  minta mentor cek pertanyaanku
  gimana cara bertanya ke mentor
  bisa ditanyakan ke dosennya?
  kasih tau instruktur aku nanya ini
  iya tanyakan ke tutor saja
  ask a mentor
  please ask my mentor
  forward my question to the teacher
  send this to a mentor
  I want a mentor to look at this
  escalate this to the tutor
  question for my mentor: should I raise my price
  can a mentor answer this instead
  leave a message for the instructor
  how do I ask the mentor a question
  boleh tolong tanyakan ke kakak mentornya
  pertanyaanku tadi kirim ke pengajar ya
  pengen denger jawaban dari mentor
  could you check with my instructor
admin: |
  passwordku lupa, harus gimana
  gimana kalau lupa sandi akun
  reset password di mana ya
  ga inget password buat masuk
  sertifikat kapan dikirim
  dapat sertifikat ga
  syarat dapat sertifikat apa
  cara unduh sertifikat kelulusan
  sertifikatku belum keluar
  sertifikatnya diakui buat melamar kerja?
  sertifikat saya namanya keliru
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
  ga bisa login ke situs kursus ini
  cara ganti password akunku di sini
  mau ganti email akun saya
  ubah nama di profil saya
  hapus akun saya
  minta surat keterangan ikut pelatihan
  belum dimasukin grup wa kelas
  when do I get my certificate
  is the certificate accredited
  how do I pay for the course
  can I pay in instalments
  I paid but still have no access
  I want my money back
  I need a receipt for my tuition
  can I transfer to the next cohort
  can I pause my enrolment
  I forgot my password
  I can't log in to my account here
  delete my account
  how long do I keep access to the course
  cara bayar cicilan kursus gimana
  cara melunasi biaya kelas
  bayar angsuran ke 3 ke mana
  cara ambil sertifikatnya gimana
  gimana cara pindah batch
  udah lunas kok modul belum kebuka
  how do I update my account details
  how can I download my certificate
  how do I switch to another batch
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
  hapus semua data saya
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
  delete all my data
  how do I clear my chat history
  can I download my data
  is my chat used to train a model
