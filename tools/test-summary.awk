# Shortens the output of "go test -v": everything from a package that failed, and
# from the others only the result and why tests were skipped. The last line of the
# input is "exit STATUS". With LARDER_NO_SKIPS, a skipped test fails the run.
/^exit [0-9]+$/ { status = $2; next }
/^=== (RUN|PAUSE|CONT)/ || /^\? / { next }
/^ *--- PASS/ { passed++; next }
/^ *--- FAIL/ { failed++ }
/^ *--- SKIP/ { skipped++ }
/skipped: / { sub(/^.*skipped: /, ""); why[$0]++; next }
/^ok[ \t]/ { print; fflush(); held = ""; next }
/^FAIL[ \t]/ { print held $0; fflush(); held = ""; next }
{ held = held $0 "\n" }
END {
	if (status != 0) printf "%s", held
	for (message in why) print "skipped " why[message] ": " message
	print passed + 0 " passed, " failed + 0 " failed, " skipped + 0 " skipped"
	exit status ? status : (skipped && ENVIRON["LARDER_NO_SKIPS"])
}
