title: Pemasaran Digital untuk UMKM
description: Belajar mengenali pembeli, membuat konten, menghitung untung rugi iklan, dan mengubah percakapan menjadi penjualan dengan anggaran usaha kecil.
language: id
timezone: Asia/Jakarta
certificate: true
