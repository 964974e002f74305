# How test runners say what they ran. The test gate holds each line of their output against these patterns.
#
# A group's name, up to its first `_`, says what its number counts: `passed`, `failed`, `skipped`, or a `total` that
# includes the failed and the skipped. A group that matches no text counts one. A pattern without groups only shows
# that the runner ran. The numbers of all lines add up, and a line belongs to the first pattern that fits it.
# `dots` has a dot for each test that passed, and is believed where a total leaves fewer.
# `START` stands for the start of the line, or for the end of the label that a task runner puts before it.
#   fallback: it counts only if no other runner ran, and then only the first such runner does.
#   unit: what it counts, if not tests.
- name: pytest
  lines:
    - 'START(?:=+ )?(?:(?:(?<passed>\d+) passed|(?<failed>\d+) failed|(?<failed_errors>\d+) errors?|\d+ (?:skipped|deselected|xfailed|xpassed|warnings?|rerun|subtests \w+))(?:, )?)+ in [\d.]+ ?s'
    - 'START(?:=+ )?(?:no tests ran|\d+ tests? collected|no tests collected) in [\d.]+ ?s'
- name: unittest
  lines:
    - 'STARTRan (?<total>\d+) tests? in [\d.]+s$'
    - 'START(?:OK|FAILED|NO TESTS RAN) \((?:(?:failures=(?<failed>\d+)|errors=(?<failed_errors>\d+)|skipped=(?<skipped>\d+)|expected failures=(?<skipped_expected>\d+)|unexpected successes=\d+)(?:, )?)+\)$'
    # A skipped class is among the skipped but not in the total.
    - '^(?<dots>s[.s]*\.s*|\.+s[.s]*)$'
- name: Jest
  lines:
    - 'STARTTests: +(?:(?:(?<passed>\d+) passed|(?<failed>\d+) failed|\d+ skipped|\d+ todo), )*\d+ total$'
    - 'STARTNo tests found(?:, exiting| related to)'
- name: Vitest
  lines:
    - 'STARTTests  +(?:(?:(?<passed>\d+) passed|(?<failed>\d+) failed|\d+ [a-z ]+?)(?: \| )?)+ \(\d+\)$'
    - 'START(?:Tests  +no tests$|No test files found)'
- name: Mocha
  lines: ['START(?<passed>\d+) passing \(\d', 'START(?<failed>\d+) failing$']
- name: node --test
  lines: ['START[#ℹ] pass +(?<passed>\d+)$', 'START[#ℹ] fail +(?<failed>\d+)$']
- name: Bun
  lines: ['START(?<passed>\d+) pass$', 'START(?<failed>\d+) fail$']
- name: Deno
  lines: ['START(?:ok|FAILED) \| (?<passed>\d+) passed.*? \| (?<failed>\d+) failed']
- name: Playwright
  lines: ['START(?<passed>\d+) passed \([\d.]+(?:ms|s|m|h)\)$']
- name: Jasmine
  lines: ['START(?<total>\d+) specs?, (?<failed>\d+) failures?(?:, (?<skipped>\d+) pending)?']
- name: go test
  lines:
    - '^--- (?:PASS(?<passed>)|FAIL(?<failed>)|SKIP): \S+ \('
    - '^FAIL(?<failed>)$'
    - '"Action":"(?:pass(?<passed>)|fail(?<failed>)|skip)".*"Test":"[^/"]+"'
- name: gotestsum
  lines: ['STARTDONE (?:\d+ runs, )?(?<total>\d+) tests?(?:, (?<skipped>\d+) skipped)?(?:, \d+ failures?)?(?:, \d+ errors?)? in ']
- name: cargo test
  lines: ['STARTtest result: \w+\. (?<passed>\d+) passed; (?<failed>\d+) failed;']
- name: nextest
  lines: ['STARTSummary \[ *[\d.]+s\] [\d/]+ tests? run: (?<passed>\d+) passed(?: \(.*?\))?(?:, (?<failed>\d+) failed)?']
- name: Maven
  lines:
    # The line of a single class goes on with its time.
    - 'Tests run: (?<total>\d+), Failures: (?<failed>\d+), Errors: (?<failed_errors>\d+), Skipped: (?<skipped>\d+)(?:, Flakes: \d+)?$'
    - '\[INFO\] (?:Tests are skipped|No tests to run)\.$'
- name: Gradle
  lines:
    # It gives a count only when tests fail. Otherwise its reports do.
    - 'START(?<total>\d+) tests? completed(?:, (?<failed>\d+) failed)?(?:, (?<skipped>\d+) skipped)?$'
    - 'START> Task \S*:(?:test|test\w+UnitTest|jvmTest) (?:NO-SOURCE|SKIPPED)$'
- name: dotnet test
  lines:
    - 'START(?:Passed|Failed|Skipped)! +- Failed: +(?<failed>\d+), Passed: +(?<passed>\d+),'
    - 'STARTTest summary: total: \d+[,;] failed: (?<failed>\d+)[,;] succeeded: (?<passed>\d+)'
    - '^ +succeeded: (?<passed>\d+)$'
    - '^ +Passed: (?<passed>\d+)$'
    - 'START(?:No test is available in|No test matches the given testcase filter|Total tests: \d+$)'
- name: PHPUnit
  lines:
    - 'STARTOK \((?<total>\d+) tests?, \d+ assertions?\)$'
    - 'STARTTests: (?<total>\d+), Assertions: \d+(?:, (?:Failures: (?<failed>\d+)|Errors: (?<failed_errors>\d+)|Skipped: (?<skipped>\d+)|Incomplete: (?<skipped_incomplete>\d+)|[A-Za-z ]+: \d+))*\.$'
    - 'STARTNo tests executed!$'
- name: Pest
  lines:
    # A test that met a deprecation, a notice or a warning is listed under that, though it passed.
    - 'STARTTests: +(?:(?:(?<passed>\d+) passed|(?<passed_deprecated>\d+) deprecated|(?<passed_notices>\d+) notices?|(?<passed_warnings>\d+) warnings?|(?<failed>\d+) failed|\d+ [a-z]+)(?:, )?)+(?: \(\d+ assertions?\))?$'
    - 'STARTINFO +No tests found\.$'
- name: RSpec
  lines: ['START(?<total>\d+) examples?, (?<failed>\d+) failures?(?:, (?<skipped>\d+) pending)?']
- name: Minitest
  lines: ['START(?<total>\d+) (?:runs|tests), \d+ assertions, (?<failed>\d+) failures, (?<failed_errors>\d+) errors, (?<skipped>\d+) skips']
- name: test-unit
  lines: ['START(?<total>\d+) tests, \d+ assertions, (?<failed>\d+) failures, (?<failed_errors>\d+) errors, (?<skipped>\d+) pendings, (?<skipped_omitted>\d+) omissions']
- name: dart test
  lines:
    - '\+(?<passed>\d+)(?: ~\d+)?(?: -(?<failed>\d+))?: (?:All (?:other )?tests (?:passed!|skipped\.)|Some tests failed\.)$'
    - 'STARTNo tests (?:ran|were found)\.$'
# Both of Swift's give sums that mislead: XCTest one for each level of suites, Swift Testing one with the skipped.
- name: XCTest
  lines: ['STARTTest [Cc]ase ''.+'' (?:passed(?<passed>)|failed(?<failed>)|skipped) (?:on .* )?\([\d.]+ seconds\)']
- name: Swift Testing
  lines: ['^\S+ +Test (?:".*"|\S+\))(?: with \d+ test cases?)? (?:passed(?<passed>) after|failed(?<failed>) after|skipped)']
- name: CTest
  lines:
    # Its sum counts a skipped test as passed.
    - '\d+/\d+ Test +#\d+: .*(?: Passed(?<passed>)|\*\*\*Skipped|\*\*\*Not Run \(Disabled\)) +[\d.]+ sec$'
    - 'START\d+% tests passed, (?<failed>\d+) tests? failed out of \d+$'
    - 'STARTNo tests were found!!!$'
- name: GoogleTest
  lines: ['^\[  PASSED  \] (?<passed>\d+) tests?\.$', '^\[  FAILED  \] (?<failed>\d+) tests?, listed below']
- name: Catch2
  lines: ['STARTAll tests passed \(\d+ assertions? in (?<passed>\d+) test cases?\)$']
- name: busted
  lines: ['START(?<passed>\d+) success(?:es)? / (?<failed>\d+) failures? / (?<failed_errors>\d+) errors? / \d+ pending']

- name: go test without -v
  fallback: true
  unit: package
  lines: ['^(?:ok|\?) +\t\S+\t.*\[no (?:test files|tests to run)\]$', '^ok +\t\S+\t(?<passed>)']
- name: Swift, through a formatter
  fallback: true
  lines:
    - 'STARTExecuted (?<total>\d+) tests?, with (?:(?<skipped>\d+) tests? skipped and )?(?<failed>\d+) failures?'
    - 'Test run with (?<total>\d+) tests? .*passed after'
- name: Karma
  fallback: true
  lines: ['STARTTOTAL: (?<passed>\d+) SUCCESS$']
- name: TAP
  fallback: true
  lines: ['(?i)^ok \d+\b.*# *(?:skip|todo)', '^1\.\.0\b', '^ok \d+\b(?<passed>)', '^not ok \d+\b(?<failed>)[^#]*$']
- name: any other
  fallback: true
  lines: ['(?i)(?:^|\s)(?<passed>\d+)(?:/\d+)? (?:tests? |specs? |checks? )?(?:passed|passing)\b']
