# Sample questions, the messages that ask the same, and near misses. All are model-labelled, and
# the matcher was tuned on them.
Kapan sertifikat diterbitkan?:
  same:
    - sertifikatnya kapan keluar min?
    - kak sertif kapan dibagiin ya
    - kapan dapet sertifikat?
    - halo kak mau nanya, sertifikat terbitnya kapan yaa
    - aku udah lulus semua kuis, sertifikatnya kapan keluar?
    - sertifikat kapan dikirim kak
    - sertifkat kapan terbit
    - kapan sertifikatnya jadi?
  other:
    - nilai kuis kapan keluar min?
    - sertifikat halal kapan terbit?
    - kenapa sertifikat belum keluar?
    - sertifikat google ads kapan keluar
    - nama di sertifikat salah, bisa diganti?
    - sertifikatnya diterbitkan siapa?
    - kapan sertifikat kedaluwarsa?
    - sertifikat kapan keluar? terus cara hitung ROAS gimana?
    - apa itu sertifikat SSL
Apakah saya bisa pindah ke batch berikutnya?:
  same:
    - bisa pindah ke batch depan ga kak, lg sibuk bgt
    - boleh gak ikut angkatan selanjutnya aja
    - mau pindah batch dong min
    - cara pindah gelombang gmn ya
    - kak aku lg sakit, bisa geser ke batch berikutnya?
    - bs pindah batch ga soalnya ga sempet belajar
  other:
    - batch berikutnya kapan mulai?
    - bisa pindah ke batch sebelumnya ga
    - bisa pindah jadwal mentoring ga kak
    - bisa lanjut ke modul berikutnya ga
    - berapa biaya batch berikutnya
    - aku gak mau pindah batch
    - bisa pindah ke batch 5?
Apakah biaya kursus bisa dicicil?:
  same:
    - bisa nyicil ga kak
    - bayarnya boleh dicicil?
    - ada cicilan gak min
    - pembayaran bisa diangsur tidak ya
    - biayanya bs dicicil kah
  other:
    - biaya iklan bisa dicicil ga
    - biaya kursusnya berapa
    - cicilan kedua kapan jatuh tempo
    - kenapa biaya kursus tidak bisa dicicil
    - biaya kursus bisa ditawar?
    - gimana cara nawarin cicilan ke pelanggan
Di mana saya mengumpulkan tugas?:
  same:
    - tugas dikumpulin dimana kak
    - ngumpulin tugasnya kemana ya
    - submit tugas dmn min
    - cara kumpul tugas gimana
    - upload tugas di mana?
  other:
    - kapan tugas dikumpulkan?
    - dimana lihat nilai tugas
    - cara mengumpulkan email pelanggan
    - telat ngumpulin tugas gimana
    - tugas 3 dikumpulin dimana
    - tugasnya apa aja
Bagaimana jika saya tidak bisa hadir di kelas live?:
  same:
    - kalo ga bisa ikut live class gimana kak
    - aku ketinggalan kelas kemarin, gmn ya
    - klo berhalangan hadir kelas gmn
    - gimana kalau absen kelas
  other:
    - gimana cara ikut kelas live
    - kapan kelas live berikutnya
    - kalo ga bisa hadir mentoring gimana
    - gimana cara jualan lewat live
    - kalo ga bisa ikut kuis gimana
Bisakah saya meminta pengembalian dana?:
  same:
    - bisa refund ga kak
    - cara refund gimana min
    - uangnya bisa balik ga
    - mau minta refund dong
    - kalo ga cocok, bisa refund?
  other:
    - gimana cara nanganin pelanggan yang minta refund
    - apa itu refund
    - refund di shopee gimana caranya
    - kapan modal iklan bisa balik
    - kenapa refund saya ditolak
Apakah kuis boleh diulang?:
  same:
    - kuisnya bisa diulang ga
    - boleh ngulang kuis gak kak
    - quiz bisa diulang?
  other:
    - Apakah kuis tidak boleh diulang?
    - modul boleh diulang?
    - kuis boleh buka catatan?
Kapan kuis modul 3 ditutup?:
  same:
    - kuis modul 3 tutup kapan kak
    - kuis modul tiga ditutupnya kapan
  other:
    - Kapan kuis modul 4 ditutup?
    - Kapan kuis modul 3 dibuka?
    - kapan kuis ditutup
Bagaimana cara mengubah list menjadi tuple?:
  same:
    - cara ubah list ke tuple gmn
    - konversi list jadi tuple gimana kak
  other:
    - Bagaimana cara mengubah tuple menjadi list?
    - cara ubah list ke set
    - cara mengubah list
Bagaimana cara menghitung CPC?:
  same:
    - gmn cara ngitung cpc kak
    - cpc ngitungnya gimana
  other:
    - Bagaimana cara menghitung CPM?
    - cara menurunkan CPC
    - apa itu CPC
    - cara menghitung
Apakah ada mentoring pada hari Senin?:
  same:
    - senin ada mentoring ga
  other:
    - Apakah ada mentoring pada hari Selasa?
    - ada mentoring ga
Berapa lama saya bisa mengakses materi?:
  same:
    - materinya bisa diakses sampai kapan
    - akses materi berapa lama kak
  other:
    - berapa lama materi modul ini
    - materi ga bisa diakses
    - berapa lama iklan tayang
Apakah lulusan dibantu mencari kerja?:
  same:
    - abis lulus dibantu cari kerja ga
    - lulusannya dibantuin nyari kerjaan kah
  other:
    - gimana cara kerja mesin pencari
    - apakah lulusan SMA boleh ikut
How do I get my certificate?:
  same:
    - how can i get the certificate
    - how do I receive my certificate?
  other:
    - how do I get my grades?
    - how do I share my certificate on LinkedIn?
Can I pay in instalments?:
  same:
    - is it possible to pay by installment
    - can we pay in installments pls
  other:
    - can I pay in cash?
    - why can't I pay in instalments?
Bagaimana cara mendapatkan sertifikat?:
  same:
    - gmn cara dapet sertifikat kak
    - Bagaimana saya bisa memperoleh sertifikat?
    - biar dapet sertif harus ngapain
    - cara klaim sertifikat gimana
  other:
    - sertifikatnya diakui perusahaan ga
    - cara pasang sertifikat di linkedin
    - gimana cara dapet pelanggan
    - sertifikatnya bayar ga
Metode pembayaran apa saja yang diterima?:
  same:
    - metode bayarnya apa aja kak
    - bayarnya bisa pake apa aja
    - pembayaran lewat apa aja min
  other:
    - metode riset pasar apa aja
    - pembayaran saya udah diterima belum
    - metode pembayaran buat toko online apa aja
Saya lupa kata sandi, apa yang harus dilakukan?:
  same:
    - lupa password gmn kak
    - min aku lupa pw
    - passwordku lupa, harus gimana
  other:
    - lupa password instagram gimana
    - cara bikin password yang kuat
    - lupa email gimana
Apakah kelas direkam?:
  same:
    - ada rekamannya ga kak
    - live class nya direkam gak
    - kelasnya ada recording?
  other:
    - mentoring direkam ga
    - cara merekam video produk
    - apakah kelas wajib
Bagaimana cara bergabung ke grup WhatsApp?:
  same:
    - cara join grup wa gmn
    - mau masuk grup wa dong
    - link grup wa nya mana kak
  other:
    - cara bikin grup whatsapp buat pelanggan
    - cara keluar grup wa
    - cara gabung grup telegram
Apakah ada diskon untuk mahasiswa?:
  same:
    - mahasiswa dapet diskon ga
    - ada potongan buat mahasiswa gak min
    - ada promo mahasiswa?
  other:
    - ada diskon untuk alumni?
    - gimana cara bikin diskon
    - apakah mahasiswa boleh ikut
Berapa nilai minimal untuk lulus?:
  same:
    - nilai minimal lulus brp
    - minimal nilai brp biar lulus kak
    - passing grade nya berapa
  other:
    - nilai saya berapa
    - berapa nilai maksimal
    - berapa budget minimal iklan
Apakah saya perlu laptop untuk mengikuti kursus?:
  same:
    - harus punya laptop ga kak
    - ikut kursus ini butuh laptop?
    - wajib pake laptop gak
  other:
    - laptop apa yang bagus
    - perlu website ga
    - apakah perlu kamera untuk mengikuti kursus
Bisakah saya mengubah alamat email akun?:
  same:
    - bisa ganti email akun ga
    - cara ubah email akun gmn
    - mau ganti alamat email
  other:
    - bisa hapus akun ga
    - bisa ganti nama akun?
    - cara ubah subjek email
Can I get a refund?:
  same:
    - can i have my money back
    - how do I request a refund
    - are refunds possible?
  other:
    - should my shop offer refunds?
    - can I get a discount?
    - what is a refund rate
