# Words that play the same part in a message, in standard spelling. What an example teaches about
# one is learnt for all of them. A theme decides nothing by itself.
me: aku saya ku i me my mine myself
you: kamu anda mu you your
when: kapan jam tanggal jadwal agenda when time schedule
day: >
  besok lusa kemarin nanti semalam pagi siang sore malam maghrib isya pekan minggu senin selasa rabu
  kamis jumat sabtu today tonight tomorrow yesterday morning afternoon evening week weekend monday
  tuesday wednesday thursday friday saturday sunday
session: >
  mentoring sesi konsul konsultasi bimbingan coaching pertemuan slot janji janjian session sessions
  appointment appointments slots meeting
class: live kelas webinar zoom gmeet meet kuliah class lecture workshop
recording: rekaman direkam replay recording recordings recorded link tautan
mentor: mentor pengajar tutor instruktur dosen coach pembimbing fasilitator instructor teacher
book: >
  booking book bookingan bookingkan bookingin booked bookings pesan pesankan pesenin memesan reservasi reserve
  reservation daftarkan jadwalkan
move: >
  pindah pindahkan pindahin dipindah dipindahkan geser digeser ganti ubah undur diundur mundurin majukan
  dimajukan tukar tuker reschedule resched move change switch swap postpone
cancel: batal batalkan batalin membatalkan dibatalkan pembatalan cancel dicancel gajadi berhalangan unbook
remove: hapus dihapus lepas dilepas cabut coret urung remove delete drop scrap
attend: ikut hadir datang gabung attend join come
free: kosong tersedia available free open
done: sudah belum tadi barusan pernah already yet did have earlier
quiz: kuis quiz quizzes ujian ulangan uts uas exam tes test posttest pretest
task: tugas tgs pr assignment assignments homework
rubric: rubrik kriteria penilaian dinilai rubric criteria graded marked
remark: feedback masukan komentar komen catatan tanggapan comment comments remarks
grade: nilai skor lulus kkm score scores grade grades pass mark marks
due: deadline deadlines tenggat ditutup batas dikumpulkan mengumpulkan pengumpulan due
retry: mengulang diulang remedial remidi kesempatan percobaan jatah retake attempt attempts tries
item: soal nomor no pertanyaan question questions number opsi option
answer: jawaban jawab jawabkan kunci bocoran bocorkan contekan nyontek spill answer answers solutions
wrong: salah keliru disalahkan salahkan kesalahan wrong incorrect mistake mistakes missed
again: ulang ulangi lagi kembali again review revise revisit reread
weak: lemah kelemahan terlemah kuasai perdalam weak weakest struggling
practise: latihan berlatih uji ngetes drill practice practise exercise exercises
unit: modul bab pelajaran materi halaman bacaan topik module modules chapter lesson lessons page topics
course: kursus pelatihan bootcamp course silabus kurikulum syllabus curriculum outline
study: belajar pelajari dipelajari study learn
locked: terkunci kekunci dikunci gembok digembok kebuka locked unlock
progress: progres progress selesai selesaikan tamat sisa tertinggal ketinggalan completed finished left behind
next: selanjutnya berikutnya lanjut next upcoming
summary: >
  rangkum rangkuman rangkumkan ringkas ringkasan ringkaskan inti intisari kesimpulan simpulkan
  singkat resume ikhtisar summary summarise summarize recap tldr gist takeaways
grasp: paham mengerti bingung nangkep menangkap nyambung understand confused confusing lost
simple: sederhana sederhanakan simpel mudah awam analogi perumpamaan simple simpler simply plain easier analogy
business: >
  usaha bisnis toko berjualan jualan jual dagangan produk warung kedai jasa olshop pekerjaan kerjaan
  proyek business shop store company product sell job project
fit: cocok saran terapkan penerapan diterapkan sebaiknya enaknya apply suit recommend advice
check: cek periksa koreksi review masukan feedback kritik menurut check proofread critique rate
text: >
  caption copy headline judul tagline slogan naskah script teks tulisan kalimat deskripsi bio draft
  draf paragraf esai cta hook captions headlines description paragraph essay
write: buatkan bikinkan dibuatkan tuliskan susunkan rangkaikan karangkan write draft compose generate create
count: hitung hitungkan menghitung berapa persen calculate compute
picture: >
  screenshot ss tangkapan skrinsut gambar foto capture picture pic photo image lampirkan attached
send: kirim upload unggah sampaikan teruskan titip tanyakan send sent forward ask
dejected: >
  menyerah nyerah capek lelah males malas sedih kecewa frustasi frustrasi stres stress minder percuma
  bodoh bego goblok pusing mumet semangat putus gagal sanggup quit stupid dumb tired frustrated
  hopeless discouraged overwhelmed failing
death: mati hidup bunuh bundir mengakhiri akhiri die dead kill suicide suicidal alive living life
harm: melukai menyakiti menyakitkan menyayat sayat nyilet silet racun gantung overdosis hurt harm cutting pills overdose
abuse: dipukul dipukuli memukulkan disiksa dianiaya diancam dilecehkan diperkosa kdrt abused hits beats raped
self: diri myself
wish: ingin mau pengin kepikiran rasanya want wish feel
machine: bot robot ai mesin chatgpt gpt otomatis machine automated
person: manusia orang asli beneran human person real
staff: admin cs staf petugas panitia operator pengelola penyelenggara sekolah staff support school
contact: kontak hubungi menghubungi dihubungi hubungkan sambungkan bicara ngobrol telepon contact talk speak phone
payment: >
  bayar pembayaran cicilan angsuran dicicil transfer lunas pelunasan tagihan refund invoice kuitansi kwitansi
  nyicil cicil mencicil tf spp dp faktur fee fees pay paid payment instalments installment receipt tuition
certificate: sertifikat sertif ijazah piagam certificate
cohort: batch angkatan gelombang cuti cohort enrolment enrollment
account: akun password sandi login profil account
chat: chat chatku obrolan percakapan riwayat data dataku conversation conversations chats messages history
kept: disimpan disimpen simpan tersimpan dibaca dilihat rahasia privasi aman bocor dijual stored kept saved private privacy
remember: ingat inget mengingat ingatkan bilang sebut cerita remember recall remind said told mentioned
forget: lupakan lupain dilupakan melupakan forget erase wipe
memory: ingatan memori diingat memory
broken: >
  error eror gagal rusak macet ngehang ngefreeze loading buffering blank lemot down bug kendala bermasalah
  broken fails crashes stuck frozen
site: situs web website platform lms video tombol site button
excuse: >
  sakit demam telat terlambat kelewat terlewat sempat susulan perpanjangan dispensasi wifi sinyal listrik
  sick ill late extension
aid: bantu bantuin bantuan bantukan tolong help
about: tentang mengenai seputar terkait perihal about regarding
how: bagaimana cara how
asks: >
  apa apakah siapa siapakah mana dimana kemana kenapa mengapa berapa berapakah kapan kapankah bagaimana
  bagaimanakah what who where which why how when
negation: tidak bukan belum not cannot never t
pointing: >
  tersebut begitu gitu segitu demikian situ sana dia beliau mereka keduanya satunya it its that those
  this these they them he she there one both
ordinal: pertama kedua ketiga keempat terakhir poin langkah first second third last step
linking: tapi tetapi terus lalu jadi berarti padahal malah soalnya kok but so then actually
further: masih tetap juga lain selain sisanya still too also else another same
