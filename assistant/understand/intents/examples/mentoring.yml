# Example messages by kind, one a line. They are model-written.
schedule: |
  mentor kelas ini siapa
  siapa aja pengajarnya
  yang ngajar sesi besok siapa
  who are the mentors
  Kapan mentoring berikutnya?
  jadwal mentoring
  jadwal mentoring hari Senin
  jadwal mentoring minggu depan dong
  mentoring kapan lagi kak
  hari ini ada mentoring ga
  jam berapa mentoringnya mulai
  sesi berikutnya tanggal brp
  kelas live kapan
  kapan ada live lagi
  nanti malam ada live ga kak
  kelas online sabtu ini jadi ga
  kelasnya mulai jam berapa
  jadwal live class
  pertemuan selanjutnya kapan ya
  minggu ini ada sesi apa aja
  agenda kelas pekan depan apa
  tanggal merah kelas libur ga
  kelas hari ini diundur ya?
  webinar berikutnya kapan diadakan
  link zoom nya mana kak
  link kelas malam ini apa
  bagi link meet buat mentoring nanti
  tautan untuk masuk kelas live di mana
  cara gabung zoom kelas hari ini gimana
  zoom jam brp
  rekaman kelas kemarin ada?
  ketinggalan live tadi, bisa nonton ulang?
  minta rekaman webinar minggu lalu
  sesinya direkam ga kak
  replay zoom semalam udah diupload?
  aku absen pertemuan kemarin, videonya ada ga
  slot kosong mentoring kapan aja
  masih ada slot buat hari jumat?
  mentor yang tersedia besok siapa
  bu ani bisanya hari apa
  jam kosong mentor minggu ini
  kuota mentoring sabtu masih ada ga
  Mohon informasi jadwal sesi tatap muka.
  siapa yang ngisi kelas besok
  sesi tanya jawab bareng mentor tiap hari apa
  jadwal konsultasi yang tersedia
  when is the next mentoring session
  what time is class today
  is there a live class tomorrow
  show me the schedule
  what sessions are on this week
  send me the meeting link
  how do I join today's webinar
  I missed yesterday's session, can I watch it
  where are the class recordings
  was the last lecture recorded
  which mentoring slots are free
  when is the mentor available
  any open slots on Thursday?
  when are office hours
  is tonight's class still on
  pak hadi kosongnya kapan buat bimbingan
  slot hari minggu tersedia ga
  ada jadwal apa besok
  kapan bisa mentoring
  kelas perdana tanggal berapa
  passcode zoom kelasnya apa
  kelas tadi pagi ada siaran ulangnya?
  what slots are still available this week
  what's the timetable for next week
  what day is the next workshop
  ada slot konsul hari selasa?
  lusa ada sesi mentoring ga
  apakah ada slot mentoring sore ini
  slot mentoring minggu depan ada?
my_bookings: |
  when is my session
  what time is my appointment again
  remind me when my mentoring is
  sesiku kapan ya, lupa
  booking saya
  lihat booking mentoring saya
  jadwal mentoring saya kapan
  mentoringku jam berapa ya
  aku ada booking apa aja
  aku booking hari apa ya kemarin
  bookinganku berhasil ga
  status booking aku gimana
  udah kedaftar belum aku di mentoring besok
  saya sudah pesan slot belum
  slot yang saya pesan tanggal berapa
  sesi yang udah kubooking apa aja
  janji konsultasi saya jam berapa
  aku janjian sama mentor siapa
  aku punya jadwal konsul ga besok
  daftar reservasi saya
  cek jadwal mentoring yang sudah saya pesan
  riwayat booking mentoringku
  lupa aku ambil slot yang mana
  pesanan mentoring saya sudah dikonfirmasi?
  berapa sesi yang sudah aku booking
  ingetin jadwal konsulku dong
  Apakah pendaftaran mentoring saya tercatat?
  namaku udah masuk di sesi sabtu kan
  tadi bookingnya jadi kan
  my bookings
  when is my mentoring appointment
  did my booking go through
  am I booked for tomorrow
  which slot did I reserve
  list my upcoming appointments
  who is my session with
  have I signed up for a session yet
  is my reservation confirmed
  what time did I book
  do I have a call with my mentor this week
  bookingku kapan
  jadwalku sama mentor kapan
  aku udah punya slot belum ya
  saya tadi jadi booking jam berapa
  sesi mentoring saya berikutnya dengan siapa
  tampilkan semua booking aku
  what have I got booked
  check my mentoring reservation
book: |
  booking mentoring besok
  mau booking mentoring
  booking dong kak
  aku mau booking sesi hari kamis jam 2
  bisa booking sama kak rio minggu pagi?
  booking konsul jumat habis isya bisa ga
  pesan slot mentoring selasa malam
  pesankan sesi dengan mentor
  daftarin aku mentoring sabtu
  daftarkan saya ke sesi besok sore
  mau ikut mentoring minggu depan
  pengen konsultasi sama mentor hari senin
  bikin janji sama bu ani lusa
  buatkan jadwal konsultasi untuk saya
  atur pertemuan dengan mentor dong
  tolong jadwalkan sesi 1 on 1
  gimana caranya daftar mentoring
  mau reservasi mentoring
  bisa ketemu mentor besok siang?
  amankan satu slot buat aku ya
  Saya hendak memesan sesi bimbingan tanggal 12.
  minta sesi privat sama mentor dong
  mau video call sama mentor sore ini
  bookingkan slot terdekat
  book mentoring tomorrow
  I want to book a session
  book a slot with Dina on Saturday
  sign me up for Tuesday's mentoring
  schedule a one on one for me
  reserve the earliest slot
  can I get an appointment with a mentor
  how do I book a mentor
  set up a meeting with my tutor on Monday
  put me down for the evening session
  booking
  bookingin aku dong
  saya mau pesan jadwal konsultasi
  mau ambil slot jumat sore
  mau janjian sama mentor kamis
  tolong carikan slot besok lalu booking
  mau konsul dong
  please book the Wednesday slot for me
  I need a mentoring session this week
  booking mentoring, jangan hari senin
  mau booking selain jumat
  carikan slot konsul asal bukan pagi
  booking satu sesi lagi hari minggu
  book any day except Monday
cancel_booking: |
  batalkan booking saya
  batal mentoring
  cancel booking
  cancel mentoring hari sabtu
  batalin sesi sama kak rio
  tolong batalkan jadwal konsultasi saya besok
  aku mau batalin slot jam 3
  ga jadi booking kak
  gak jadi konsul hari ini
  mentoring nanti sore aku ga bisa hadir, batalin ya
  lagi sakit, sesi besok dicancel aja
  saya berhalangan ikut mentoring yang sudah dipesan
  hapus jadwal mentoringku
  hapus reservasi saya
  cabut pendaftaran mentoring aku
  gimana cara membatalkan booking mentoring
  booking bisa dibatalkan ga
  salah booking, tolong batalin
  lepas slotku buat orang lain aja
  coret namaku dari sesi jumat
  janji sama mentor batal ya
  Mohon pembatalan sesi bimbingan tanggal 12.
  urung ikut mentoring minggu ini
  cancel my booking
  cancel tomorrow's mentoring
  I need to cancel my session with Dina
  remove my reservation
  I won't be able to attend my appointment
  take me off the Saturday slot
  unbook me
  how do I cancel a mentoring session
  something came up, scrap my call with the mentor
  I no longer need the slot I booked
  hapus booking yang hari rabu
  tolong hapus sesi saya jam 2
  ga jadi ikut mentoring nanti malam
  aku ga bisa datang konsul besok
  slot jumat ga jadi kuambil
  bookinganku dicancel aja ya
  izin ga hadir mentoring, slotnya dilepas saja
  delete my booking for Monday
  I can't come to tomorrow's mentoring
  drop my 4pm slot
move_booking: |
  mau pindah jadwal mentoring ke hari jumat
  reschedule mentoringku ke besok
  move my session to Thursday
  ganti jadwal konsulku jadi hari selasa
  reschedule my appointment to next week
  pindahkan booking saya ke rabu
  pindahin sesiku ke minggu depan dong
  bookinganku pindah ke sabtu pagi ya
  tolong geser mentoring saya ke jam 4
  geser jadwal konsul aku sehari bisa?
  bisa ganti hari ga mentoringnya
  bisa ganti jam booking?
  ubah booking saya jadi senin malam
  ubah jadwal sesi yang sudah saya pesan
  mau ubah booking
  mau reschedule
  resched dong kak, besok aku lembur
  jadwal ulang konsultasi saya
  tolong jadwalkan ulang sesi hari kamis
  undur mentoringku ke lusa
  sesi besok boleh diundur ke jumat?
  mundurin konsulku sejam
  majuin bookingku jadi hari ini bisa ga
  sesiku dimajukan ke pagi ya
  tukar slot sabtu dengan yang minggu
  tuker jadwal mentoring bisa?
  booking yang selasa ganti ke kamis aja
  yang hari senin pindahin ke rabu sore
  aku ga bisa hadir sabtu, pindah ke hari lain dong
  mentoring besok bentrok kerja, ganti hari ya
  salah pilih slot, harusnya yang jam 7, tolong pindahkan
  batalin yang jumat, ganti ke senin
  ga jadi rabu, mentoringnya kamis aja
  pindah ke sesi bu ani aja bookinganku
  gimana cara pindah jadwal mentoring
  booking bisa dipindah ga
  alihkan reservasi saya ke tanggal 20
  Mohon sesi bimbingan saya dipindahkan ke pekan depan.
  pindahkan mentoringku ke hari apa aja selain senin
  can I move my booking
  change my mentoring to Friday evening
  switch my slot to the morning one
  push my appointment back a day
  I can't make Tuesday, can we do Wednesday instead
  swap my Saturday session for Sunday
  how do I reschedule a session
  bring my booking forward to tomorrow
  please postpone my call with the mentor
  I need a different time for my session
