# The small words that give a message its shape, in Indonesian and English. Phrases are separated by
# commas. A word matches as typed or in standard spelling, and `@class` matches any word of that
# class. "usahaku" is read as "usaha saya".

# What any sentence about oneself means. A question is compared without this part of its meaning.
about_oneself: [saya, saya apa, tentang saya, ini saya, punya saya, me, what about me, I am, it is mine]

contractions:
  aku: saya
  ku: saya
  daku: saya
  im: i am
  i'm: i am
  i've: i have
  ive: i have
  i'd: i would
  i'll: i will
  we're: we are
  we've: we have
  don't: do not
  didn't: did not
  doesn't: does not
  haven't: have not
  can't: can not
  cannot: can not
  won't: will not
  what's: what is
  who's: who is
  where's: where is
  name's: name is
  it's: it is
  gajadi: tidak jadi
  gapunya: tidak punya
  gasuka: tidak suka

classes:
  number: satu dua tiga empat lima enam tujuh delapan sembilan sepuluh sebelas belasan seratus seribu
    sejuta setengah puluhan ratusan ribuan jutaan one two three four five six seven eight nine ten
    twelve twenty fifty hundred thousand
  unit: rp ribu juta k ribuan jutaan an rupiah dolar dollar dollars usd euro euros pounds per sebulan
    seminggu sehari setahun bulan minggu hari tahun bulanan harian perbulan perhari month months week
    weeks day days year years monthly weekly daily orang pcs
  platform: shopee tokopedia tokped lazada tiktok instagram facebook whatsapp youtube twitter linkedin
    pinterest etsy amazon ebay gofood grabfood shopeefood marketplace website web google meta email
    telegram online offline
  device: hp handphone ponsel smartphone laptop komputer pc tablet macbook chromebook iphone android
    windows linux ubuntu mac phone computer desktop
  job: guru dosen dokter perawat bidan apoteker akuntan programmer developer desainer designer karyawan
    karyawati pegawai pns asn buruh petani nelayan peternak sopir supir ojol kurir kasir barista koki
    sales admin staf staff freelancer wiraswasta wirausaha pengusaha pedagang pensiunan manajer manager
    marketer analis fotografer penulis arsitek teknisi montir polisi tentara irt teacher lecturer doctor
    nurse accountant engineer analyst photographer writer consultant lawyer driver chef farmer
    lead tester scientist researcher technician director founder cashier clerk supervisor intern
    satpam penjahit tukang peneliti direktur housewife entrepreneur retired unemployed pengangguran
  daytime: pagi siang sore malam subuh maghrib isya weekend weekends weekday weekdays hari jam senin
    selasa rabu kamis jumat sabtu minggu monday tuesday wednesday thursday friday
    morning mornings afternoon afternoons evening evenings night nights saturday saturdays sunday
    sundays
  course: modul materi bab pelajaran kuis soal topik halaman module lesson chapter quiz question topic
    page step next cohort angkatan
  product: app application website site bot chatbot game dashboard platform startup portfolio tool
  dwelling: rumah kos kosan kost kontrakan apartemen asrama desa kampung kota daerah pinggiran house
    flat apartment village city town countryside dorm

# Words of which only one can hold of the same thing.
opposites:
  - singkat pendek ringkas short brief concise | panjang detail rinci lengkap long detailed
  - pagi subuh morning mornings | siang sore afternoon afternoons | malam evening evenings night nights
  - pemula newbie awam beginner novice | menengah intermediate | mahir jago advanced expert
  - santai casual informal | formal baku resmi

roles:
  me: saya, i
  us: kami, we
  my: my, our
  for_me: me, mine, myself, us, kita
  has: punya, memiliki, mempunyai, ada, have, have got, got, own
  linking: is, are, was, were, has, have, had, for, of, in, at, now, will, went, this, sells, makes,
    stands, called, come, comes, moved, changed, just, only, currently
  # A message may open with these, and they are no part of what it tells.
  opening: halo, hai, hi, hello, hey, assalamualaikum, permisi, selamat @daytime, oh, iya, oiya, ohya,
    oke, okay, nah, jadi, begini, terus, lalu, dan, tapi, tetapi, karena, soalnya, sebab, padahal, sedangkan,
    min, admin, pandu, pak, bu, maaf, sorry, well, so, and, but, because, fyi, by the way, kenalkan,
    kenalin, perkenalkan, mau bertanya, izin bertanya, ijin bertanya, numpang bertanya, terima kasih,
    thanks, thank you, yes, sure, kebetulan, jujur, honestly, ingat, tolong ingat, inget, catat,
    remember, remember that, please remember, please remember that, note that, just so you know,
    for context, sekadar info, sekedar info, sebagai informasi, kan
  # These may stand between a person and what is said of them.
  light: sudah, telah, sedang, lagi, masih, baru, saja, hanya, memang, sebenarnya, kan, ini, itu,
    adalah, yaitu, seorang, sebuah, sendiri, sangat, sekali, cukup, agak, paling, sekitar, kira-kira,
    kurang lebih, rata-rata, kebanyakan, mayoritas, terutama, selama ini, sejauh ini, sama sekali,
    benar-benar, akhirnya, pribadi, am, is, are, was, been, have been, a, an, the, do, just, only,
    still, really, mostly, mainly, quite, very, pretty, about, around, roughly, complete, total,
    absolute, completely, totally, already, finally, most of, all of, kind of, sort of, full-time,
    part-time, ever, yet, anymore, any, main, biggest, utama, then, had, first, have to
  habit: biasanya, biasa, selalu, sering, jarang, rutin, sehari-hari, usually, always, often, rarely,
    normally, typically
  negation: tidak, belum, bukan, kurang, not, never, no, have not, can not
  also: juga, selain, lainnya, lain, tambahan, sampingan, sambil, kedua, also, too, as well, another,
    besides, second, other
  change: sekarang, kini, saat ini, ralat, koreksi, ternyata, ganti, berganti, diganti, berubah, pindah,
    beralih, banting setir, baru saya, now, nowadays, these days, currently, actually,
    correction, change of plans, change of plan, promoted, relocated, instead, switched, changed, moved, my new, update
  # These tell of a change too, and unlike those above they say what it was.
  altered: naik ke, naikkan, dinaikkan, dinaikin, turun ke, turunkan, diturunkan, diturunin,
    berkurang, dikurangi, dipangkas, dipotong, ubah, diubah, geser, digeser, diundur,
    dimajukan, pindahkan, dipindah, relokasi, upgrade, migrasi, jadi @number, jadi rp, menjadi @number,
    menjadi rp, tinggal @number, sudah @number, baru saja, barusan, mulai bulan, mulai minggu, mulai hari,
    per bulan ini, tidak jadi, raised, increased, reduced, lowered, upgraded, rebranded, renamed,
    migrated, replaced, no longer
  switch: pindah ke, ganti, beralih, banting setir, switched to, moved to, changed to
  past: dulu, dulunya, tadinya, awalnya, sebelumnya, used to, previously, formerly
  ceased: sudah tidak, sudah bukan, tidak lagi, bukan lagi, tidak jadi, berhenti, batal, stop, resign,
    keluar dari, no longer, stopped, quit, closed, gave up, gave up on, given up, given up on,
    have given up on, have stopped, have quit, left, dropped, ditched, meninggalkan, sudah tutup, menutup
  # After a negation, these mean that it once was so.
  any_more: lagi, anymore, any more, any longer
  contrast: bukan, bukannya, not, instead of, rather than
  joining: dan, tapi, tetapi, terus, lalu, jadi, karena, soalnya, padahal, sedangkan, makanya, and, but, so,
    because
  becoming: jadi, menjadi
  leading: sejak, selama, setiap, mulai, di, dari, untuk, buat, sehari, since, for, at, in, on, every,
    last, this, during
  preposition: di, ke, dari, untuk, buat, lewat, via, sejak, dengan, sama, pakai, yang, in, at, on, to,
    from, for, with, through, since, of, and, or, dan, that, by
  third_person: dia, ia, mereka, teman, tetangga, kenalan, berarti, maka, friend,
    neighbour, neighbor, he, she, his, her, they, there, this gives, it will, therefore
  purpose: untuk, buat, for

  # In chat it also means "as for".
  as_for: kalau
  supposing: kalau, jika, jikalau, bila, apabila, andai, andaikan, seandainya, misalnya, umpama,
    seumpama, anggap, anggaplah, bayangkan, ceritanya, pura-pura, katakanlah, contohnya, if, suppose,
    supposing, imagine, pretend, assume, assuming, let's say, lets say, say, what if, for example,
    hypothetically, when
  reporting: katanya, kata, bilang, berkata, said, says
  # Anywhere in a clause, these make it a question.
  asking: apa, apakah, bagaimana, berapa, kapan, kenapa, mengapa, mana, dimana, kemana, siapa, seberapa,
    bisakah, bolehkah, haruskah, adakah, keberapa
  # And these when they open it.
  asking_first: what, how, why, which, who, where, whose, when is, when do, when am, when should, can,
    could, should, would, will, do i, do you, do we, does, did, is, are, am i, was, have i, any
  asking_last: tidak, belum, kah
  requesting: tolong, mohon, minta, buatkan, jelaskan, berikan, beri, tuliskan, hitungkan, itungin,
    hitungin, bantu saya, bantuin saya, bantukan, carikan, cariin, cek, ajari, ajarin, ajarkan, rangkum, sebutkan,
    please, can you, could you, give me, help me, show me, tell me, explain
  requesting_first: cara, bantu, bantuin, contoh, coba, buat, membuat, tulis, hitung, write, make, draft, create, suggest,
    check, review, list, calculate, give
  # Without punctuation, a question about what was just told tends to begin with one of these.
  turning: contoh, contohnya, cara, caranya, bagaimana, apa, apakah, berapa, kenapa, kapan, enaknya,
    bagusnya, baiknya, sebaiknya, cocok, cocoknya, idealnya, kira-kira, lebih baik, harus, perlu, bisa,
    boleh, mau, ingin, supaya, kalau, ada, menurutmu, menurut, strategi, tips, saran, ide, what, how,
    which, should, any
  # What follows is about this chat, and not about their life.
  fleeting: bingung, pusing, penasaran, error, kamu, penjelasanmu, jawabanmu, penjelasannya ini, you,
    your, confused, stuck, wondering
  # These would pass for a topic's phrasing, or for a lasting fact.
  passing: dari tadi, dari kemarin, dari dulu, dari @course, pindah ke @course, pindah ke @daytime,
    baru mulai @course, suka ini, suka lupa, suka salah, suka jawaban ini, suka penjelasan ini,
    like this, like that, like it, love it, love this, moved to @course, moved to the @course,
    made a mistake, teman, tetangga, kenalan, mentor, friend, neighbour, neighbor, colleague

  # What students paste to have it looked at, and the words that announce it.
  pasted: caption, copy, copywriting, headline, teks, tulisan, kalimat, bio, deskripsi, draf, draft,
    iklan, naskah, skrip, script, tagline, slogan, postingan, email, chat, pesan, soal, testimoni,
    persona, paragraf, terjemahkan, text, sentence, ad, post, description, message, paragraph,
    exercise, problem, translate, essay
  presenting: ini, berikut, begini, cek, review, nilai, koreksi, perbaiki, this, here, following, check,
    below, rate, improve, rewrite
  hawking: order sekarang, pesan sekarang, beli sekarang, buruan, yuk, dapatkan, hubungi, kunjungi, klik,
    link di bio, dm, stok terbatas, gratis ongkos, promo spesial, dijamin, terbaik, terenak, termurah,
    terlaris, berkualitas, hadir, buy now, order now, shop now, click, visit us, call us, link in bio,
    limited time, free shipping, the best, finest, guaranteed
  # Nothing is kept of a clause that holds one of these.
  secret: password, kata sandi, sandi, pin, otp, nik, npwp saya, nomor ktp, nomor rekening, no rekening, rekening saya,
    rekening @number, kartu kredit, cvv,
    api key, token, passcode, card number, account number

  looking_back: ingat, inget, ingatkan, tadi saya, saya tadi, saya bilang, saya sebut, saya sebutkan,
    saya cerita, saya ceritakan, saya pernah, remember, recall, remind me, did i, i told, i said,
    i mentioned, told you, earlier, last time, do i like, do i prefer, do i usually
  # The "I" of these could be anyone.
  impersonal: how do i, how can i, how should i, how would i, how do we, can i, do i need, when do i use,
    when should i, tell me, give me, show me, help me, teach me, to me, i want to know, i do not understand,
    i do not get, saya mau bertanya, saya ingin bertanya, saya mau tahu, saya ingin tahu, saya bingung,
    saya masih bingung, saya belum paham, saya tidak paham, saya belum mengerti, saya tidak mengerti,
    beri saya, ajari saya, ajarin saya, bantu saya, bantuin saya, ke saya, kita
  # A question with one of these wants advice, and not something that the student once said.
  advising: cara, harus, sebaiknya, baiknya, bagusnya, enaknya, cocok, ideal, idealnya, supaya, agar,
    boleh, bisa, perlu, kenapa, mengapa, penyebab, solusi, saran, tips, contoh, strategi, apa itu,
    itu apa, mau bertanya, should, could, can, how do, how to, how would, why, best, good, advice,
    improve, fix, example, need to
  how: bagaimana, how is, how are, how about, what about
  # "What did we talk about?" asks for the talk, and not for a fact.
  talk: bahas, membahas, dibahas, pertanyaan, bertanya, tanya, tanyakan, obrolan, ngobrol, percakapan,
    talk, talked, discuss, discussed, ask, asked, question, questions, conversation
  first: pertama, awal, first
  # In a request to forget, these don't say what.
  forgetting: lupakan, lupain, lupa, hapus, hapuskan, hapusin, apus, apusin, buang, hilangkan, bersihkan,
    reset, jangan, usah, diingat, disimpan, info, informasi, fakta, memori, ingatan, catatan, riwayat,
    pribadi, diri, seluruh, segala, hal, forget, delete, erase, remove, wipe, clear, stop, information,
    fact, facts, memory, memories, history, personal, stuff, thing, things
  # These add nothing to what a question about oneself asks for.
  vague: tahu, ketahui, data, simpan, pernah, bilang, sebut, sebutkan, cerita, ceritakan, bicara, soal,
    coba, hayo, dulu, kemarin, waktu itu, semua, know, tell, told, say, said, mention, mentioned, saved,
    stored, again, everything, anything, far, last, time
