title: Kursus Contoh
description: Sebuah contoh kecil.
language: id
timezone: Asia/Makassar
