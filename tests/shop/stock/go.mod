module teahouse.example/stock

go 1.22
