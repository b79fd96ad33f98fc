# A message made of these words, with one at least from the first list, says yes to a proposal.
assent: [ya, y, iya, iy, yoi, yup, yep, "yes", yeah, ok, oke, okay, okey, sip, siap, baik, boleh, mau,
         setuju, lanjut, lanjutkan, gas, gaskeun, jadi, betul, benar, deal, sure, confirm, konfirmasi,
         silakan, kirim, kirimkan, send, ahead, ambil, pilih, yang]
beside: [kak, min, dong, deh, saja, aja, tolong, please, saya, aku, itu, ini, tadi, sekarang, sudah,
         terima, kasih, thanks, booking, book, bookingkan, pesan, batal, batalkan, cancel, go, it, do,
         the, that, one, pertama, kedua, ketiga, terakhir, first, second, third, nomor, "1", "2", "3"]
