literals: {text: String, number: Integer, bool: Boolean, list: Array, table: Hash, any: Object}
types:
  - names: Object
    methods:
      dup clone freeze itself: $self
      tap: "|$self| $self"
      then: "|$self| $result"
      class: $class<$self>
      to_s inspect: String
      nil? respond_to? frozen? equal?: Boolean
  - names: String
    methods: {to_s dup freeze strip downcase upcase gsub sub tr chomp (index): String, split lines: Array<String>}
  - names: Array Set
    methods:
      (element) (index) first last pop shift sample fetch min max: $0
      each reverse_each select filter reject sort_by each_with_index: "|$0| $self"
      compact uniq reverse sort dup to_a push <<: $self
      map collect filter_map: "|$0| Array<$result>"
      find detect min_by max_by: "|$0| $0"
      any? all? none? count sum: "|$0| Boolean"
      join: String
  - names: Hash
    methods:
      (index) fetch delete: $1
      each each_pair select reject: "|$0, $1| $self"
      each_value: "|$1| $self"
      map: "|$0, $1| Array<$result>"
      values: Array<$1>
      merge dup: $self
functions:
  lambda proc: $arg0
common_methods: >
  []= call clear close empty? include? key? keys length match name new read replace send size start_with? to_h to_i
  to_sym update write
