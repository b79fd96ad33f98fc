# Questions that lean on the one before, one a line. They are model-written.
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
