literals: {text: string, number: number, bool: boolean, list: list}
types:
  - names: string
    methods:
      format gsub lower rep reverse sub upper match: $self
  - names: list
    methods: {(element) (index): $0}
  - {names: file, methods: {read: string, write: $self}}
functions:
  assert: $arg0
  tostring string.format string.gsub string.lower string.rep string.sub string.upper table.concat: string
  table.remove: $element<$arg0>
  table.unpack coroutine.resume coroutine.yield coroutine.wrap: "?"
  io.open io.popen io.tmpfile: file
common_methods: byte close find flush gmatch len lines seek setvbuf
