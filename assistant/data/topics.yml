# Words of a request that say what is wanted, or whose it is, and never which topic it is on.
incidental: [
  usaha, bisnis, jualan, jual, dagang, toko, produk, proyek, punya, sendiri, kasus, terapkan, contoh, saran,
  cek, periksa, nilai, koreksi, masukan, bagus, benar, salah, tolong, bantu, bikin, buat, tulis, ide, draf,
  hitung, dapat, habis, hasil, angka, ribu, juta, bahasa, bayi, anak, awam, gampang, pelan, kata, bagian,
  rangkum, ringkas, inti, poin, utama, halaman, materi, pelajaran, modul, baca, panjang, malas, kuis, besok,
  rasa, serah, capek, lelah, putus, asa, lihat, kirim, gambar, foto, hari, minggu, bulan, orang, cocok,
  mulai, baru, cara, langkah, enak, dulu, start, new, way, step, first,
  business, shop, store, product, project, own, case, apply, example, advice, sell, check, review, feedback,
  help, write, draft, idea, calculate, spent, got, made, simple, plain, words, five, child, kid, part,
  summarise, summarize, summary, key, main, points, page, lesson, module, read, quiz, feel, give, see, picture
]

# What the course is asked, by kind of message and by the course's language.
questions:
  apply: {id: "Apa saja tahap {}?", en: "What are the steps of {}?"}
  calculate: {id: "Apa rumus {}?", en: "What is the formula for {}?"}
  draft: {id: "Bagaimana kerangka untuk menulis {} yang baik?", en: "What is the framework for writing a good {}?"}
  feedback: {id: "Apa saja kriteria dan daftar periksa {} yang baik?", en: "What is the checklist for good {}?"}
  simplify: {id: "Apa itu {}?", en: "What is {}?"}
  example: {id: "Contoh {}", en: "An example of {}"}
