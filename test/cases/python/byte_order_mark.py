def target(values):
	plain = "🌲"  # The file starts with a byte order mark, and has CRLF and tabs.
	count = 0
	for value in values:
		if value:
			count += 1
		else:
			plain += "🌲"  # last
	return len(plain), count


print(target([0, 1, 0]))
