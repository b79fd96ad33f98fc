# What students tell about themselves. Phrases are written as in words.yml. They make a plain
# statement a fact at once. Any other wording finds its topic through examples.yml.
#
# does:        follows "aku" or "I": "aku jualan …", "I live in …"
# has:         is theirs: "budget iklanku …", "my ad budget is …", "aku punya …"
# of_business: follows a business: "tokoku namanya …", "aku jualan lewat …"
# is:          like `does`, but says enough by itself: "aku pemula"
# opens:       opens the clause: "panggil aku …"
# asked:       words with which a question refers to it, matched by stem
# serves:      kinds of message that get it unasked
# introduces:  its place in the answer to "what do you know about me?"
# replaced:    what a newer fact on the topic does to an older one. Whatever this says, it replaces one
#              that it denies, or that differs only in a number or an opposite.
#     always:    there is only one, so it replaces one in the same words, or as `on_change`
#     by_amount: it has a number, and replaces the one for the same purpose
#     on_change: only if the student says that something changed
# names_whom:  the word from `has` tells one from another: "suamiku …", "anakku …"
# is_bare:     with a modifier, the word from `has` is of something else: "nama kucingku …"
# needs_habit: it counts only with a word like "biasanya"
# falls_with:  it ends with a fact on that topic, if it names the same thing

business:
  introduces: 2
  does: berjualan, jual, menjual, dagang, berdagang, usaha, bisnis, berbisnis, buka, membuka, merintis,
    rintis, menjalankan, mengelola, produksi, memproduksi, reseller, dropshipper, agen, distributor,
    pemilik, owner, beternak, ternak, budidaya, menawarkan jasa, menyediakan, sell, selling, run a,
    run an, running a, running an, own a, own an, owner of, manufacture, make and sell, resell,
    started a, opened a
  has: usaha, bisnis, toko, warung, jualan, dagangan, produk, jasa, lapak, kedai, kafe, cafe, olshop,
    umkm, outlet, kios, business, shop, store, company, product, products, startup, bakery, agency,
    restaurant
  asked: usaha bisnis jual dagang produk toko warung jasa lapak barang business sell shop store product
    company
  serves: [apply, draft, feedback, calculate]
  replaced: on_change
brand:
  has: nama toko, nama usaha, nama bisnis, nama brand, nama merek, nama warung, nama produk, merek, merk,
    brand, shop name, business name, store name, brand name, company name
  of_business: nama, bernama, called, named
  asked: merek merk brand label nama name called
  serves: [draft]
  replaced: on_change
  is_bare: true
customers:
  has: pelanggan, pembeli, konsumen, customer, customers, klien, langganan, target pasar, target market,
    target audiens, pasar, audiens, sasaran pasar, clients, buyers, audience, target audience
  asked: langgan pelanggan pembeli beli konsumen klien pasar audiens customer client buyer buy audience
  serves: [apply, draft, feedback]
  replaced: on_change
  falls_with: business
price:
  has: harga, tarif, price, prices, rate
  does: charge
  of_business: harga, seharga, rp, @number ribu, @number k, @number juta, for @number, at @number
  asked: harga tarif banderol ongkos patok price charge cost
  serves: [calculate]
  replaced: by_amount
  falls_with: business
budget:
  has: budget, bujet, anggaran, dana, biaya iklan, ad spend
  does: menganggarkan, spend, can spend, can afford
  asked: budget bujet anggaran dana uang biaya money spend afford
  serves: [calculate]
  replaced: by_amount
capital:
  has: modal, hpp, tabungan, capital, savings
  asked: modal hpp uang dana tabungan capital invest money
  replaced: by_amount
revenue:
  has: omzet, omset, pendapatan, penghasilan, pemasukan, penjualan, gaji, revenue, income, turnover,
    sales, salary
  does: earn, make @number, made @number, make about @number, made about @number
  asked: omzet omset pendapatan penghasilan pemasukan penjualan gaji revenue income turnover sales earn
  replaced: by_amount
profit:
  has: untung, keuntungan, laba, margin, profit
  asked: untung laba margin profit
  replaced: by_amount
following:
  has: follower, followers, pengikut, subscriber, subscribers, newsletter, mailing list, email list
  asked: follower pengikut subscriber newsletter mailing
  replaced: by_amount
channel:
  does: promosi, berpromosi, beriklan, iklan di, pasang iklan, memasarkan, posting di, advertise, promote,
    market on, post on, pindah ke @platform, moved to @platform, switched to @platform
  of_business: "@platform, di @platform, lewat, via, melalui, on @platform, through, pindah ke @platform"
  asked: promosi pasarkan channel kanal platform media marketplace advertise promote
  replaced: on_change
premises:
  has: lokasi usaha, lokasi toko, alamat toko
  of_business: di, ada di, berada di, berlokasi, relokasi, lokasi, dekat, pindah ke, in, at, based in, located,
    near, moved to
  asked: lokasi alamat tempat outlet located location
  replaced: on_change
since:
  does: mulai usaha, mulai berjualan, mulai bisnis, started the business, started my business,
    started selling, been in business
  of_business: sejak, jalan, berjalan, berdiri, umur, @number tahun, @number bulan, since, started
  asked: lama sejak berdiri long since
  replaced: on_change
  is_bare: true
supplier:
  replaced: on_change
  has: supplier, suplier, pemasok, bahan baku, vendor, suppliers
  does: ambil bahan, ambil barang, ambil stok, kulakan, beli bahan, source, import
  asked: supplier suplier pasok bahan kulak vendor material source
  falls_with: business
competitor:
  has: saingan, pesaing, kompetitor, competitor, competitors, rival
  asked: saing kompetitor lawan competitor rival competition
  falls_with: business
team:
  replaced: on_change
  has: karyawan, pegawai, tim, partner, rekan usaha, employees, team, staff, cofounder, co-founder
  does: mempekerjakan, patungan, dibantu, employ, hired
  asked: karyawan pegawai tim partner rekan mitra bantu tolong help employee team staff
problem:
  has: kendala, tantangan, hambatan, kelemahan, masalah utama, challenge, struggle, weakness
  does: kesulitan, kewalahan, takut, malu, struggle with, afraid of, scared of
  of_business: sepi, rugi, turun, menurun, macet, lesu, bangkrut, tidak, belum, kurang, sulit, slow,
    struggling, losing, failing, not
  asked: kendala masalah tantang hambat sulit takut malas problem challenge struggle afraid

results:
  replaced: by_amount
strength: {}
payment:
  replaced: on_change
season: {}
permit: {}
tried: {}
enrolment: {}
connection:
  replaced: on_change
shipping:
  replaced: on_change
  does: kirim pakai, kirim lewat, mengirim pakai, mengirim lewat, ship with, ship to, deliver
  asked: kirim ekspedisi kurir paket shipping courier delivery
hours:
  replaced: on_change
  asked: libur tutup operasional hours closed
books:
  replaced: on_change
  asked: pembukuan keuangan bookkeeping accounting
looks:
  replaced: on_change
  asked: logo warna visual kemasan tampilan colour color packaging
output:
  replaced: on_change
  asked: kapasitas produksi stok capacity production stock

goal:
  introduces: 3
  has: tujuan, target, goal, goals, cita-cita, impian, mimpi, harapan, alasan, motivasi, aim, dream,
    objective, ambition
  does: ingin jadi, ingin menjadi, mau jadi, mau menjadi, ingin bisa, ingin punya, ingin kerja,
    ingin pindah, ingin naik, ingin menaikkan, ingin meningkatkan, ingin mengembangkan, bercita-cita,
    menargetkan, berharap bisa, ikut kelas ini, ikut kursus ini, want to become, want to be,
    want to switch, want to get, want to grow, want to reach, want to work, want to land, hope to,
    hoping to, aiming for, aiming to, aim to, dream of, taking this course, joined this course
  asked: tuju target goal cita-cita impi mimpi harap capai alasan motivasi aim dream hope achieve reason
  serves: [discouraged]
  replaced: on_change
plan:
  has: rencana, plan
  does: berencana, rencana, mau buka, ingin buka, mau berjualan, ingin berjualan, mau jual, mau usaha,
    mau membuka, ingin membuka, mau launching, mau rilis, plan to, planning to, going to launch,
    want to open, want to start, want to sell, want to launch
  asked: rencana rilis launching luncur plan launch
  serves: [apply]
project:
  introduces: 5
  has: proyek, projek, project, skripsi, tesis, tugas akhir, penelitian, thesis, dissertation, research
  does: mengerjakan proyek, mengerjakan skripsi, kerjakan skripsi, membangun, membuat aplikasi,
    mengembangkan, working on a, working on an, building a @product, building an @product,
    developing a @product, developing an @product
  asked: proyek projek project skripsi tesis tugas teliti thesis research build
  serves: [apply]
  replaced: on_change
decision:
  has: keputusan, pilihan, decision, choice
  does: memutuskan, putuskan, mutusin, pilih, memilih, fokus di, fokus ke, mau fokus, mantap pakai,
    decided, have decided, chose, have chosen, picked, settled on, going with, will go with
  asked: putus pilih decide decision choose chose pick
deadline:
  replaced: on_change
  has: deadline, tenggat, ujian, sidang, wisuda, exam, interview
  asked: deadline tenggat batas ujian due exam

name:
  introduces: 1
  has: nama, nama lengkap, name, full name, first name
  does: bernama
  asked: nama name called
  replaced: always
  is_bare: true
nickname:
  introduces: 8
  has: nama panggilan, panggilan, nickname
  does: dipanggil, go by
  opens: panggil saya, panggil saja, call me, you can call me
  asked: nama panggil name nickname call
  replaced: always
  is_bare: true
age:
  has: umur, usia, age
  does: berumur, berusia, umur, usia
  is: "@number tahun, @number years old, turned @number"
  asked: umur usia tua age old
  replaced: always
  is_bare: true
home:
  introduces: 6
  does: tinggal di, berdomisili, domisili, bermukim, berdiam di, reside in, settled in,
    menetap di, kos di, ngekos di, ngekost di, pindah ke,
    pindah rumah ke, live in, living in, based in, moved to, have moved to, relocated to
  has: domisili, kota
  asked: tinggal domisili kota daerah rumah tetap live city based town
  replaced: always
  is_bare: true
origin:
  does: asli, asal, berasal dari, dari, lahir di, from, come from, born in, grew up in
  has: kampung halaman, asal, hometown
  asked: asal asli kampung lahir hometown born origin
  replaced: on_change
job:
  introduces: 4
  does: kerja sebagai, bekerja sebagai, kerja jadi, bekerja jadi, berprofesi, work as, working as
  has: pekerjaan, kerjaan, profesi, job, occupation, profession
  is: "@job, ibu rumah tangga, data @job, software @job, team @job, senior @job, junior @job,
    product @job, project @job, marketing @job, graphic @job, web @job, freelance, stay-at-home"
  asked: kerja profesi sibuk karier karir job work living occupation profession career
  serves: [apply]
  replaced: on_change
  is_bare: true
workplace:
  does: kerja di, bekerja di, mengajar di, magang di, work at, work for, work in, working at
  has: kantor, employer
  asked: kerja kantor perusahaan work employer office
  replaced: on_change
  is_bare: true
education:
  does: kuliah, lulusan, alumni, sekolah di, jurusan, studied, majored in, graduated, study at
  has: jurusan, kampus, pendidikan, degree, major, background, latar belakang
  is: mahasiswa, mahasiswi, pelajar, siswa, siswi, fresh graduate, student, university student,
    college student
  asked: kuliah didik jurusan kampus sekolah lulus latar degree study university school major
level:
  introduces: 7
  is: pemula, newbie, awam, gaptek, baru belajar, baru mulai belajar, baru pertama kali, mahir, jago,
    lumayan jago, lumayan paham, berpengalaman, menengah, beginner, novice, intermediate, advanced,
    expert, experienced
  does: pernah, sudah bisa, terbiasa, menguasai, new to, good at, bad at, familiar with,
    comfortable with, have never, never
  has: level, pengalaman, kemampuan, experience, skill, skills
  asked: level tingkat mampu jago mahir pemula alam kuasa skill experience beginner
  serves: [simplify]
preference:
  does: suka, lebih suka, senang, lebih senang, lebih paham, lebih mudah, lebih cepat paham, lebih nyaman,
    benci, prefer, like, love, enjoy, hate, dislike, learn best, learn better
  has: gaya belajar, favorit, favourite, favorite, learning style
  asked: hobi hobby suka senang gaya benci favorit nyaman prefer like favourite favorite style hate
hobby:
  has: hobi, hobby, hobbies, kegemaran
  does: hobi, gemar, main, play, collect
  asked: hobi gemar senggang hobby spare fun
study_time:
  does: bisa belajar, sempat belajar, buka materi, can study, can only study, free on, study on,
    study in the, study at @daytime, study after, study before, belajar setiap, belajar habis,
    belajar setelah, belajar sebelum, belajar saat, belajar jam
  is: belajar @daytime
  has: waktu belajar, waktu luang, jam belajar, free time, study time
  asked: luang sempat ajar free study
  replaced: on_change
device:
  replaced: on_change
  is: pakai @device, memakai @device, menggunakan @device, belajar pakai @device, belajar lewat @device,
    belajar dari @device, use @device, use a @device, use an @device, on a @device, on my @device
  has: "@device, kuota, internet, sinyal, wifi"
  asked: perangkat gadget gawai hp laptop komputer internet koneksi device computer phone
  names_whom: true
tool:
  does: pakai, memakai, menggunakan, use
  asked: aplikasi alat tool software app pakai use
  needs_habit: true
family:
  has: anak, suami, istri, ibu, ayah, bapak, mama, papa, nyokap, bokap, ortu, orang tua, kakak, adik, cucu,
    keluarga, pacar, wife, husband, partner, son, sons, daughter, daughters, kid, kids, child, children,
    boys, girls, twins, baby, mother, mum, mom, father, dad, parents, sister, brother, family
  is: menikah, hamil, married, single, pregnant, mother of, father of, mum of, mom of, single parent
  asked: anak suami istri ibu ayah keluarga pasangan nikah wife husband son daughter kid child children
    family parent married
  names_whom: true
pet:
  has: kucing, anjing, kelinci, burung, peliharaan, cat, cats, dog, dogs, pet, rabbit
  does: pelihara, memelihara
  asked: hewan binatang pelihara piara kucing anjing pet animal cat dog
  names_whom: true
health:
  does: alergi, menderita, mengidap, allergic to, diagnosed with
  is: disleksia, buta warna, tunanetra, tuli, vegetarian, vegan, dyslexic, colour-blind, color-blind,
    colourblind, colorblind, deaf, diabetic
  has: alergi, penyakit, asma, diabetes, adhd, allergy, asthma, dyslexia
  asked: alergi sakit sehat pantang makan allergy health condition disability accessibility diet
  names_whom: true
vehicle:
  has: motor, mobil, sepeda, car, bike
  asked: kendaraan transportasi vehicle transport commute drive
  names_whom: true
language:
  does: berbahasa, bisa bahasa, speak, grew up speaking
  has: bahasa ibu, bahasa inggris, first language, native language, english
  asked: bahasa language speak tongue
background:
  asked: dulu pernah previously
other:
  of_business: makin, semakin, mulai, ramai, laris, lancar, berkembang, naik, punya, ada, butuh, buka,
    tutup, libur, setiap, sama, bareng, ke, untuk, buat, pakai, bisa, mau, akan, kecil, besar, bagus,
    mahal, murah, growing, doing, small, big, has, needs, open, closed, opens, to, with, every, going
