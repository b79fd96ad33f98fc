title: Penjualan dan Pelanggan Setia
