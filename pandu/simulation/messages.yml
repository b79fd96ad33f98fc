# What simulated students type. {} stands for one of the course's headings.
id:
  question: ["Apa itu {}?", "kak jelasin {} dong", "{} itu maksudnya gimana ya?"]
  follow_up: ["contohnya gimana?", "bisa dijelaskan lebih sederhana?", "kenapa begitu?"]
  lookup:
    - kapan jadwal mentoring berikutnya?
    - kelas live minggu ini jam berapa?
    - progres belajarku udah sampai mana?
    - nilai kuisku berapa?
  outside:
    - Bagaimana cara mengurus izin BPOM?
    - gmn cara urus izin bpom kak
    - Bagaimana cara membayar pajak UMKM?
    - pajak umkm bayarnya gimana ya
    - Ada info lowongan magang?
    - resep rendang yang enak apa?
  thanks: [makasih kak, oke terima kasih]
en:
  question: ["What is {}?", "can you explain {}", "what does {} mean?"]
  follow_up: ["can you give an example?", "can you explain that more simply?", "why is that?"]
  lookup:
    - when is the next mentoring session?
    - what time is the live class this week?
    - how far along am I in the course?
    - what are my quiz scores?
  outside:
    - How do I apply for a work visa?
    - how to apply for a work visa
    - How do I file my income tax?
    - how can i file income tax
    - Are there any internship openings?
    - what is a good recipe for rendang?
  thanks: [thanks, ok thank you]
