run:
	teahouse

test:
	pytest
