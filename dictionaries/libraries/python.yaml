literals: {text: str, number: int, bool: bool, list: list, table: dict}
types:
  - {names: Any object AnyStr TypeVar NoReturn Never ParamSpec NewType, is: "?"}
  - {names: Optional Final ClassVar Annotated Required NotRequired ReadOnly InitVar Mapped, is: $0}
  - {names: Union Literal, is: $any}
  - {names: Type type, is: $class<$0>}
  - {names: Callable, is: "$function<$0, $1>"}
  - {names: Tuple tuple, is: $all}
  - names: str bytes bytearray
    methods:
      (element) (index) strip lstrip rstrip lower upper title replace format join encode decode: $self
      split rsplit splitlines partition rpartition: list<$self>
  - names: Iterable Iterator Generator AsyncIterable AsyncIterator AsyncGenerator Collection Reversible
    methods: {(element) __next__: $0}
  - names: list List Sequence MutableSequence set Set frozenset FrozenSet AbstractSet MutableSet deque Deque WeakSet
    methods:
      (element) (index) pop popleft: $0
      copy union intersection difference: $self
      sort: "|$0| ?"
  - names: Queue LifoQueue PriorityQueue SimpleQueue
    methods: {get get_nowait: $0}
  - names: dict Dict Mapping MutableMapping OrderedDict DefaultDict defaultdict ChainMap WeakValueDictionary
    methods:
      (element): $0
      (index) get pop setdefault: $1
      keys: list<$0>
      values: list<$1>
      items: list<($0, $1)>
      copy: $self
  - names: Awaitable Future Task
    methods: {(unwrap) result: $0}
  - names: Coroutine
    methods: {(unwrap): $last}
  # A generator made into a context manager: its type argument is the generator's type.
  - names: ContextManager
    methods: {__enter__ __aenter__: $element<$0>}
  - names: ContextVar
    methods: {get: $0}
  - names: weakref.ref ReferenceType
    methods: {(call): $0}
  - names: TextIO BinaryIO IO
    methods: {__enter__: $self}
functions:
  list set frozenset tuple reversed iter collections.deque itertools.chain: list<$element<$arg0>>
  sorted: "|$element<$arg0>| list<$element<$arg0>>"
  min max: "|$element<$arg0>| $element<$arg0>"
  filter: "|$element<$arg1>| list<$element<$arg1>>"
  map: "|$element<$arg1>| list<$result>"
  next: $element<$arg0>
  enumerate: list<(int, $element<$arg0>)>
  zip: list<($element<$arg0>, $element<$arg1>, $element<$arg2>)>
  type: $class<$arg0>
  copy.copy copy.deepcopy dataclasses.replace weakref.proxy functools.partial staticmethod: $arg0
  collections.defaultdict: dict<?, $result>
  open: TextIO
  repr format: str
common_methods: >
  add append appendleft clear close connect count discard encode endswith execute extend find flush group index insert
  items join match open read readline remove reverse search seek send start startswith tell update write
