title: Dasar Pemasaran Digital
