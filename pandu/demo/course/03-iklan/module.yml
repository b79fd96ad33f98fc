title: Iklan Berbayar
