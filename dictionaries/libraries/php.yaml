# A container's only type argument is what it holds; keys are not followed.
literals: {text: string, number: int, bool: bool, list: array, table: array}
types:
  - {names: mixed object callable never resource Closure, is: "?"}
  - {names: class-string, is: $class<$0>}
  - names: array list iterable non-empty-array non-empty-list Traversable Iterator Generator IteratorAggregate
    methods: {(element) (index) current: $last}
  - names: ArrayIterator ArrayObject SplObjectStorage SplQueue SplStack Collection
    like: array
    methods:
      first last pop shift dequeue top get: $last
      filter each: "|$last| $self"
      map: "|$last| Collection<$result>"
      all toArray values: $self
functions:
  array_values array_reverse array_merge array_slice array_unique iterator_to_array: $arg0
  array_filter: "|$element<$arg0>| $arg0"
  array_map: "|$element<$arg1>| array<$result>"
  usort uasort: "|$element<$arg0>, $element<$arg0>| bool"
  array_pop array_shift end reset current array_first array_last: $element<$arg0>
  app resolve: $instance<$arg0>
common_methods: count execute fetch format getCode getFile getLine getMessage getName has prepare query set
