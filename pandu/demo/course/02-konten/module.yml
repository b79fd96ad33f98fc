title: Konten dan Pencarian
