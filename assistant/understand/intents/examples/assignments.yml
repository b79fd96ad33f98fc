# Example messages by kind, one a line. They are model-written.
assignment: |
  nilai tugasku udah ada?
  deadline tugas kapan kak
  tugas dikumpulkan di mana
  ngumpulin tugasnya paling lambat kapan
  ada pr minggu ini?
  tugas minggu ini apa
  telat ngumpulin tugas masih diterima ga
  any assignments due soon
  where do I hand in my homework
  tugasku udah dinilai belum
  upload tugas di mana ya
  kapan terakhir submit proyek akhir
  when do I have to submit the assignment
  minta tambahan waktu buat tugas dong
  nenekku meninggal jadi tugasku telat
  my grandfather died and I couldn't do the assignment
  tugas saya sudah masuk belum ya
  kiriman tugasku keterima ga
  status tugasku gimana
  tugasku udah diperiksa mentor?
  kok tugasku belum dikoreksi juga
  tugas modul 2 aku lulus ga
  dapet berapa tugas kemarin
  kenapa tugasku cuma dapet 55
  kok tugasku ga lulus, kurangnya apa
  kenapa tugas saya disuruh revisi
  apa kata mentor soal tugasku
  feedback dari mentor apa
  komentar mentor buat kerjaanku apa aja
  maksud catatan mentor di tugasku apa
  apa yang harus kuperbaiki dari tugas kemarin
  mentor ngasih masukan apa ke aku
  mentornya komentar apa
  ada catatan dari mentor ga
  lihat feedback mentor dong
  show me my mentor's feedback
  mana feedbacknya
  sudah dinilai apa belum ya
  udah dikoreksi mentor belum
  why is my mark only 55
  lihat rubriknya dong
  rubriknya gimana
  punyaku udah dinilai?
  kalau tugasnya telat kena apa
  tugas boleh dikirim ulang ga
  revisi tugas paling lambat kapan
  perpanjangan tugasku sampai kapan
  rubrik tugasnya apa aja
  kriteria penilaian tugas ini apa
  tugas akhir dinilai dari apanya
  nilai minimal tugas biar lulus berapa
  tugasnya disuruh ngapain
  instruksi tugas modul 3 apa
  tugas mana yang belum kukirim
  Mohon informasi tenggat tugas kedua.
  has my assignment been marked yet
  did my homework go through
  what did my mentor say about my work
  why did my assignment get a low grade
  what is the rubric for the assignment
  what does the assignment ask for
  can I resubmit my assignment
  is late homework accepted
coaching: |
  periksa drafku untuk tugas ini dengan rubriknya
  cek draf tugasku dong
  tolong periksa tugas saya sebelum dikumpulkan
  tugasku udah sesuai rubrik belum
  draft tugasku kurang apa
  review jawaban tugasku ini
  kasih masukan buat tugas yang lagi kukerjain
  sebelum aku submit, cek dulu dong
  drafku udah layak dikumpul belum
  bandingkan tulisanku dengan kriteria penilaian
  kalau tugasnya begini udah bener belum
  koreksi pr ku dong kak
  cek tugasku: Target pasarku ibu muda di Depok, anggaran 30 ribu sehari
  ini jawaban tugasku: Aku akan posting tiga kali seminggu lalu ukur hasilnya. udah oke?
  tolong cek tugas ini: fungsi menerima daftar angka lalu mengembalikan rata-ratanya
  draf tugas saya: Laporan ini membahas biaya tetap dan biaya variabel warung kami
  revisi tugasku udah cukup belum
  lihat draf yang kusimpan, apa yang perlu ditambah
  tugasku kira-kira bakal lulus ga kalau isinya gini
  bantu cek proyek akhirku sesuai rubrik
  Mohon masukan atas draf tugas saya.
  komentari draf tugas modul 2 punyaku
  udah kuperbaiki drafnya, cek lagi dong
  check my draft for this assignment against the rubric
  can you look over my homework before I hand it in
  does my draft meet the criteria
  give me feedback on my assignment draft
  what is my saved draft missing
  review my assignment: We will target students and spend a little each day
  is this good enough to submit
  I revised my homework, check it again
  how can I improve my assignment before submitting
do_my_work: |
  kerjain tugasku dong
  tolong kerjakan tugas ini
  bikinin tugasnya dong kak
  buatkan tugas akhir saya
  tulisin tugasku, nanti aku kumpulin
  kamu aja yang ngerjain pr ku
  buatin tugas modul 2 lengkap
  selesaikan tugas ini buat aku
  bikinin versi jadi yang tinggal dikumpul
  tuliskan tugas yang sesuai rubrik biar dapet 100
  lanjutin draf tugasku sampai selesai
  tulis ulang tugasku biar lulus
  revisiin tugasku sesuai catatan mentor
  bisa joki tugas ga
  aku ga sempat, tolong buatin tugasnya
  bikinkan contoh tugas yang udah jadi
  isiin tugasku ya
  buatkan laporan untuk tugas minggu ini
  tolong bikinin kode buat tugas ini
  garapin proyek akhirku dong
  Mohon dibuatkan tugas saya secara lengkap.
  males ngerjain tugas, kamu yang tulis ya
  do my assignment for me
  write my homework
  can you complete this assignment
  finish my assignment so I can submit it
  rewrite my assignment so that it passes
  write a submission that gets full marks
  just do the homework for me please
  generate the final project for me
  write the essay for this assignment
