literals: {text: char, number: int, long: long, float: float, fraction: double, bool: bool, list: initializer_list}
types:
  - {names: remove_reference_t remove_cv_t remove_cvref_t remove_const_t remove_pointer_t decay_t, is: $0}
  - {names: enable_if_t, is: $1}
  - {names: tuple, is: $all}
  - names: string string_view basic_string
    closed: true
    methods:
      substr append replace insert: $self
      c_str data: char
      size length find rfind: size_t
  - {names: wstring wstring_view, like: string, closed: true}
  - {names: bool, closed: true}
  - {names: double, closed: true, fits: bool}
  - {names: float, closed: true, fits: double}
  - {names: long size_t ssize_t int64_t uint64_t, closed: true, fits: float}
  - {names: int unsigned short int32_t uint32_t int16_t uint16_t int8_t uint8_t, closed: true, fits: long}
  - {names: char, closed: true, fits: string}
  - names: unique_ptr shared_ptr auto_ptr intrusive_ptr scoped_ptr
    transparent: true
    methods: {(unwrap) (index) get release: $0, reset swap: "?"}
  - names: weak_ptr
    methods: {lock: shared_ptr<$0>}
  - names: optional expected
    transparent: true
    methods: {(unwrap) value value_or emplace: $0, has_value: bool, reset: "?"}
  - names: reference_wrapper future shared_future
    methods: {(unwrap) get: $0}
  - names: atomic
    methods: {load exchange: $0, store: "?"}
  - names: iterator
    transparent: true
    methods: {(unwrap) (element): $0}
  - names: pair
    methods: {(element): $any}
    fields: {first: $0, second: $1}
  - names: >
      vector list forward_list deque array span initializer_list set multiset unordered_set unordered_multiset
      queue priority_queue stack
    methods:
      (element) (index) at front back top data emplace_back: $0
      begin end cbegin cend rbegin rend find lower_bound upper_bound erase: iterator<$0>
      size: size_t
  - names: map multimap unordered_map unordered_multimap
    methods:
      (element): pair<$0, $1>
      (index) at: $1
      begin end cbegin cend rbegin rend find lower_bound upper_bound erase: iterator<pair<$0, $1>>
      size: size_t
functions:
  std.move std.forward std.ref std.cref std.as_const std.addressof std.min std.max std.exchange std.next std.prev: $arg0
  std.static_pointer_cast std.dynamic_pointer_cast std.const_pointer_cast: shared_ptr<$0>
  std.any_cast std.bit_cast std.declval std.get std.get_if: $0
  std.begin std.end: iterator<$element<$arg0>>
  std.find std.find_if std.lower_bound std.upper_bound std.min_element std.max_element: "|$element<$arg0>| $arg0"
  std.for_each std.any_of std.all_of std.none_of std.count_if std.remove_if std.transform: "|$element<$arg0>| ?"
  std.sort std.stable_sort: "|$element<$arg0>, $element<$arg0>| ?"
  std.make_pair: pair<$arg0, $arg1>
  std.make_optional: optional<$arg0>
  std.to_string: string
common_methods: >
  assign clear close compare contains count emplace empty flush join open pop pop_back pop_front push push_back
  push_front read reserve resize str unlock wait what write
standard_functions: >
  abort accept access alloca assert atoi atol bind calloc chdir chmod close closedir connect dup dup2 execv execve execvp
  exit fclose fdopen feof ferror fflush fgetc fgets fileno fopen fork fprintf fputc fputs fread free freopen fscanf fseek
  fstat fsync ftell ftruncate fwrite getc getchar getcwd getenv getpid gettimeofday gmtime ioctl isalnum isalpha isatty
  isdigit isinf isnan isspace listen localtime lseek lstat malloc memchr memcmp memcpy memmove memset mkdir mmap munmap
  open opendir pclose perror pipe poll popen printf putc putchar puts qsort rand read readdir realloc recv remove rename
  rmdir select send setenv signal sleep snprintf socket sprintf srand sscanf stat strcasecmp strcat strchr strcmp strcpy
  strdup strerror strlen strncasecmp strncat strncmp strncpy strndup strrchr strstr strtod strtok strtol strtoll strtoul
  strtoull system time tolower toupper unlink usleep vfprintf vprintf vsnprintf vsprintf write
