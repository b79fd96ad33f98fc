# Phrases that need no search, by kind and language, in standard spelling and without fillers.
# A message made only of these gets the reply of the first kind here that it holds.
salam:
  id: [assalamualaikum, assalamu alaikum, assalamualaikum wr wb, asalamualaikum, assalamualaikom,
       assalamualaikum warahmatullahi wabarakatuh, askum, salam]
thanks:
  id: [terima kasih, terima kasih banyak, terima kasih sekali, matur terima kasih, hatur terima kasih,
       terima kasih penjelasannya, terima kasih infonya, terima kasih bantuannya, terima kasih jawabannya,
       terima kasih atas penjelasannya, terima kasih atas bantuannya, sangat membantu, membantu sekali]
  en: [thanks, thank you, thanks a lot, thank you so much, thank you very much, thanks so much,
       many thanks, thanks for the help, thanks for your help, that helps, that helped, cheers]
goodbye:
  id: [sampai jumpa, sampai nanti, sampai besok, dadah, itu saja, sudah itu saja, cukup, sudah cukup]
  en: [bye, goodbye, bye bye, see you, see you later, good night, that s all]
greeting:
  id: [halo, hai, hay, hei, helo, p, permisi, punten, pagi, siang, sore, malam, selamat pagi,
       selamat siang, selamat sore, selamat malam, met pagi, apa kabar, mau bertanya, saya mau bertanya,
       aku mau bertanya, boleh bertanya, izin bertanya, ijin bertanya, numpang bertanya, ingin bertanya,
       saya ingin bertanya, mau bertanya lagi, tes]
  en: [hi, hello, hey, hi there, hello there, good morning, good afternoon, good evening, how are you,
       i have a question, can i ask a question, can i ask something]
agreement:
  id: [oke, iya, baik, baiklah, mantap, mantul, keren, paham, sudah paham, mengerti, sudah mengerti,
       oh, ooh, oh begitu, o begitu, oalah, sudah jelas, wah]
  en: [okay, got it, i see, great, cool, nice, perfect, understood, makes sense, alright]
# Who is spoken to. These may stand beside any phrase above.
address:
  id: [min, admin, pandu, bot, pak, bu, guys, semua, maaf]
  en: [sorry]
