# Words that the citation judge reads by, in Indonesian and English.

units: {
  nol: 0, satu: 1, dua: 2, tiga: 3, empat: 4, lima: 5, enam: 6, tujuh: 7, delapan: 8, sembilan: 9,
  sepuluh: 10, sebelas: 11, seratus: 100,
  zero: 0, one: 1, two: 2, three: 3, four: 4, five: 5, six: 6, seven: 7, eight: 8, nine: 9, ten: 10,
  eleven: 11, twelve: 12, thirteen: 13, fourteen: 14, fifteen: 15, sixteen: 16, seventeen: 17, eighteen: 18,
  nineteen: 19, twenty: 20, thirty: 30, forty: 40, fifty: 50, sixty: 60, seventy: 70, eighty: 80, ninety: 90
}


# A source that has one of these words has these numbers. A statement that has one claims none.
implied: {
  seminggu: [1, 7], sepekan: [1, 7], week: [1, 7], weekly: [1, 7], sebulan: [1, 30], month: [1, 30],
  setahun: [1, 12], year: [1, 12], sehari: [1, 24], sejam: [1, 60], hour: [1, 60], semenit: [1, 60],
  sekali: [1], once: [1], single: [1], pertama: [1], first: [1], a: [1], an: [1], sebuah: [1], seorang: [1],
  kedua: [2], keduanya: [2], both: [2], second: [2], twice: [2], double: [2], dobel: [2], binary: [2], pair: [2],
  ketiga: [3], ketiganya: [3], third: [3], triple: [3], keempat: [4], fourth: [4], kelima: [5], fifth: [5],
  setengah: [0.5, 50], separuh: [0.5, 50], half: [0.5, 50], seperempat: [0.25, 25], quarter: [0.25, 25],
  lusin: [12], selusin: [12], dozen: [12], noon: [12], persentase: [100], percentage: [100]
}

# After one of these, a number may be rounded.
roughly: [sekitar, kira, kisaran, hampir, lebih, kurang, about, around, roughly, nearly, almost, approximately, over]

# After one of these, a number only says where the reader is.
numbering: [langkah, tahap, poin, cara, contoh, tips, step, stage, point, option, example, tip]

# Capitalised, but not names.
not_names: [i, anda, kamu, kak, rp, idr, usd, am, pm, ok, wib, hp, dm, pc, tv, faq]

# Names that change with the language.
same_names: [
  [senin, monday], [selasa, tuesday], [rabu, wednesday], [kamis, thursday], [jumat, friday], [sabtu, saturday],
  [minggu, sunday], [januari, january], [februari, february], [maret, march], [mei, may], [juni, june],
  [juli, july], [agustus, august], [inggris, english, england, british], [prancis, perancis, french, france],
  [jerman, german, germany], [jepang, japan, japanese], [belanda, dutch, netherlands], [eropa, europe, european],
  [wa, whatsapp], [ig, instagram], [fb, facebook], [url, tautan, link], [ai, kecerdasan]
]

negators: [tidak, tak, bukan, belum, jangan, nggak, gak, enggak, not, "no", never, cannot, none, neither, nor]

# They deny by themselves: "advises against", "learns poorly", "hindari".
implicit_negators: [
  tanpa, hindari, menghindari, dihindari, gagal, dilarang, melarang, mencegah, mustahil, tiada, enggan, menolak, buruk, keliru,
  without, avoid, avoids, avoided, avoiding, fail, fails, failed, lack, lacks, lacking, nothing, nobody, nowhere, against,
  prevent, prevents, preventing, forbids, forbidden, refuses, discouraged, poor, poorly, badly, unable, impossible, unlikely,
  unavailable, unnecessary, unknown, unseen, missing, absent, excluded, excludes, omit, omits
]

# They may say in other words what a negator says.
soft_negators: [
  kurang, sulit, jarang, hanya, cuma, saja, bebas, gratis, kecuali, daripada, maksimal, kosong, unik, sama, tetap, nol, cukup, opsional,
  skip, stop, few, fewer, less, same, only, hardly, rarely, free, instead, rather, unless, zero, limited, ignore, ignores, left,
  optional, unique, hard, "off"
]

# A sentence made of nothing but these says nothing about the course.
chatter: [
  halo, hai, hi, hello, hey, kak, pagi, siang, sore, malam, selamat, terima, kasih, makasih, thanks, thank, oke, ok,
  okay, baik, siap, tentu, pasti, iya, "yes", "no", betul, benar, tepat, right, correct, exactly, sure, course, wah,
  nah, yuk, ayo, mari, dong, kok, deh, nih, sih, banget, bagus, mantap, keren, hebat, menarik, great, good, nice,
  excellent, interesting, pertanyaan, question, asking, jawaban, answer, penjelasan, jelaskan, explain, explanation,
  bahas, lihat, look, see, let, break, down, singkat, ringkasan, ringkas, summary, short, quick, berikut, following,
  sederhana, simple, mudah, gampang, easy, tenang, khawatir, worry, don, wajar, normal, bingung, confusing,
  confused, paham, mengerti, understand, jelas, clear, semangat, belajar, coba, mencoba, try, latihan, luck, happy,
  learning, keep, up, going, ve, ll, re, m, got, is, for, in, and, not, all, awal, first, bantu, help, helps, senang,
  glad, maaf, sorry, welcome, pelan, langkah, step, steps, contoh, example, cara, way, works, satu, per, one, by, sering
]

# Offers, wishes, and words about the conversation itself. Regular expressions, in lower case.
asides:
  - '^(?:halo|hai|hi|hello|hey|selamat \w+|terima kasih|makasih|thanks|thank you)(?:\W+\w+){0,4}\W*$'
  - '^(?:semoga|selamat (?:belajar|mencoba|berlatih)|(?:tetap )?semangat|(?:i )?hope|good luck|happy \w+ing)\b'
  - '\b(?:jangan (?:ragu|sungkan)|feel free|don.t hesitate|let me know|(?:just )?(?:ask|tell|send) me|just ask)\b'
  - '\b(?:kabari|beri tahu|kasih tahu|tanya(?:kan)?(?: ke| padaku)?|ceritakan ke) (?:aku|saya)\b'
  - '\b(?:tanya(?:kan)?|bilang) (?:saja|aja|lagi)(?: ya)?\W*$|\bsilakan (?:ber)?tanya'
  - '^(?:kalau|jika|bila) (?:kamu )?(?:masih )?(?:bingung|ada (?:pertanyaan|yang (?:belum|kurang|ingin|mau|masih)))'
  - '^if you(?:.d like| have (?:any |more |other )*questions|.re (?:still )?(?:stuck|unsure))'
  - '(?:^|, )(?:nanti |biar )?(?:aku|saya) (?:\w+ )?(?:bantu|membantu|jelaskan|menjelaskan|buatkan|siap|senang|paham|mengerti)\b'
  - '(?:^|, )(?:i(?: can|.ll| will|.d be|.m happy|.m here| understand)|let me|let.s)\b'
  - '\b(?:tanya(?:kan)?|bertanya|hubungi|ask|contact) (?:\w+ ){0,2}mentor'
  - '\b(?:materi|kursus|pelajaran)(?:nya| ini)? (?:tidak|belum) (?:membahas|menyebut|menjelaskan|mencakup)'
  - '\b(?:tidak|belum) (?:dibahas|dijelaskan|disebutkan) (?:di|dalam)\b'
  - '\b(?:course|lesson|material)s? (?:doesn.t|does not|don.t|do not) (?:cover|say|mention|explain)'
  - '^(?:tadi |sebelumnya )?kamu (?:tadi |pernah |sempat )?(?:bilang|cerita|menyebut)|^(?:earlier,? )?you (?:said|mentioned|told)'
