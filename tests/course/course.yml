title: Kursus Uji
description: Iklan dan Python untuk pemula.
language: id
