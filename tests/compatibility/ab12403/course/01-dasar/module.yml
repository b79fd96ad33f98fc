title: Dasar Iklan
order: 1
