# Words that tell how a message leans on the one before it, in standard spelling.

# They ask for more about a topic without naming one.
about: [
  contoh, contohkan, misal, jelaskan, jelas, penjelasan, terangkan, detail, rinci, lebih, lanjut, lanjutkan,
  lengkap, lain, cara, arti, pengertian, definisi, mengerti, paham, bingung, kurang, sulit, mudah, sederhana,
  simpel, ulang, ulangi, coba, beri, berikan, minta, kode, sintaks, penulisan, satu, sedikit, tahu, belajar,
  oke, iya, oh, eh, nah, berarti, benar, yakin, buat, membuat, pakai, memakai, dipakai, menggunakan, digunakan,
  lihat, perbedaan, baik, perlu, biasanya, sebaiknya, sekarang, dulu, kira, kerja, guna, kegunaan, penting,
  vs, ku, mu, beneran, tetep, langkah, kebalikan, sebaliknya,
  example, examples, explain, more, detail, details, elaborate, again, simpler, simple, mean, means, meaning,
  understand, get, show, give, tell, another, other, else, go, code, use, used, work, works, one, difference,
  is, in, for, with, and, or, not, if, okay, still, just, any, make, need, good
]

# Of those, the stems that ask something new of the topic, and not for the same again.
asking_anew: [cara, guna, pakai, buat, beda, penting, kapan, baik, how, use]

# Too vague to be part of a topic.
vague: [orang, semua, per]

# Small words in English, but in an Indonesian question they are what it is about: "cara pakai if".
keywords: [if, else, for, with, and, or, not, is, in]

# They end in -nya without referring to anything.
not_pointing: [
  hanya, punya, tanya, bertanya, biasanya, sebenarnya, sebaiknya, seharusnya, misalnya, katanya, kayaknya,
  sepertinya, akhirnya, soalnya, makanya, umumnya, lainnya, sebelumnya, selanjutnya, pokoknya, idealnya, rasanya
]

# They stand for what was said before, unless the message has named its own subject first.
pointing: [nya, tersebut, tadi, juga, begitu, dia, mereka, keduanya, it, its, they, them, their, those, these, both, too]

# As the first word, these leave the subject unsaid: "bisa diubah?", "itu untuk apa?"
opening: [itu, ini, bisa, boleh, harus, perlu, wajib]

# Dropped from the start of a message before it is looked at.
joining: [terus, lalu, nah, oke, oh, iya, jadi, tetapi, tapi, dan, berarti, memang, apakah, and, so, but, then, okay]

ordinals:
  1: [pertama, kesatu, first, 1st]
  2: [kedua, second, 2nd]
  3: [ketiga, third, 3rd]
  4: [keempat, fourth, 4th]
  5: [kelima, fifth, 5th]
  6: [keenam, sixth, 6th]
  0: [terakhir, last]
