title: Langkah Lanjut
order: 2
requires:
- 01-dasar
