# English sentence patterns. {0}, {1}... are filled in; a key that ends in `.one` is the singular.
# A pattern is a clause: the capital and the full stop are added to it.

# Joining
join.stop: "."
join.list: ", "
join.and: " and "
join.or: " or "
join.more: "{0} and {1} more"
join.last_step: ", then "
join.clause: ", "
join.clause_and: ", and "
join.then: ", then "
join.cases: "; "
join.or_when: " or "
join.last_case: ", and "

# Counts
count.over: over {0}
count.at_least: at least {0}
count.callers: "{0} callers"
count.routes: "{0} routes"
count.files: "{0} files"
count.files.one: "1 file"
count.features: "{0} features"
count.functions: "{0} functions"
count.functions.one: "1 function"
count.types: "{0} types"
count.types.one: "1 type"
count.overrides: "{0} overrides"
count.overrides.one: "1 override"
count.calls: "{0} more calls"
count.calls.one: "1 more call"

# The author's words, and what a name means
doc.borrowed: (From {0}.)
name.then_doc: "{0}: {1}"
name.means: Its name means “{0}”.

# Groups of methods
group.construction: Construction
group.operations: Main operations
group.accessors: Accessors
group.internals: Internals

# Conditions
when.true: when {0}
when.false: unless {0}
when.both: when {0} and {1}
when.is: when {0} is {1}
when.some_errors: on some errors
when.error: on an error

# Calls
call.calls: calls {0}
call.in_order: calls {0}
call.creates: creates {0}
call.delegates: delegates to {0}
call.itself: itself
call.with: "{0} (with {1})"
call.in_loop: "{0} in a loop"
call.when: "{0} {1}"
call.sometimes: in some cases it {0}
call.in_callbacks: in a callback it {0}
call.on_error: on an error it {0}
call.on_some_errors: on some errors it {0}
call.finally: on the way out it {0}
call.later: unless it has returned early, it {0}
call.inner: its inner function {0} {1}
call.calls.may: can call {0}
call.creates.may: can create {0}
call.calls_or_creates: calls or creates {0}
call.calls_or_creates.may: can call or create {0}
call.for_each: "{0} for each of {1}"
call.constructor: the constructor of {0}
call.base_constructor: the constructor of its base type
call.namesake: another method named {0}
call.own_constructor: another of its constructors
call.delegates_on: delegates to {0} on its {1}
call.otherwise: otherwise it {0}
call.in_result: returns a function that {0}

# State
state.argument: its argument {0}
state.shared: the shared variable {0}
state.keeps: stores its arguments in {0}
state.keeps.one: stores an argument in {0}
state.sets: sets {0}
state.to: "{0} to {1}"
state.changes: changes {0}
state.initialises: sets up {0}
state.may_change: may change {0}
state.may_set: may set {0}
state.reads: reads {0}
state.only_reads: reads {0}, and changes nothing
state.pure: changes nothing outside itself
state.given: keeps the {0} that it is given

# Results
value.new: a new {0}
value.result: the result of {0}
value.recursion: the result of calling {0}
value.itself: the object itself
value.function: a function
value.inner: its inner function {0}
value.field: its {0}
result.returns: returns {0}
result.case: "{0} {1}"
result.cases: returns {0}, and otherwise {1}
result.some_cases: returns {0}
result.at_end: unless it returns earlier, it returns {0}
result.early: returns early {0}
result.yields: yields its results one at a time
result.stub: "not implemented here: it raises {0}"
result.inner: returns its inner function {0}, which {1}

# Errors, in the words of each programming language
raise.always: always raises {0}
raise.when: raises {0} {1}
raise.may: can raise {0}
raise.methods: its methods can raise {0}
throw.always: always throws {0}
throw.when: throws {0} {1}
throw.may: can throw {0}
throw.methods: its methods can throw {0}
fail.always: always fails with {0}
fail.when: fails with {0} {1}
fail.may: can fail with {0}
fail.methods: its methods can fail with {0}
panic.always: always panics
panic.when: panics {1}
panic.may: can panic
fail.made_by: the error from {0}

# Effects
effect.may: can {0}
effect.by: "{0} ({1})"
effect.through: "{0} through {1}"
effect.in: "{0} in {1}"
do.network: use the network
does.network: uses the network
do.database: use a database
does.database: uses a database
do.processes: start a process
does.processes: starts a process
do.writes_files: change files
does.writes_files: changes files
do.reads_files: read the file system
does.reads_files: reads the file system
do.opens_files: open a file
does.opens_files: opens a file
do.exits: end the program
does.exits: ends the program
do.sets_environment: set environment variables
does.sets_environment: sets environment variables
do.reads_environment: read environment variables
does.reads_environment: reads environment variables
do.concurrency: start concurrent work
does.concurrency: starts concurrent work
do.waits: sleep
does.waits: sleeps
do.prints: print to the console
does.prints: prints to the console
do.logs: write to the log
does.logs: writes to the log
do.random: use random numbers
does.random: uses random numbers
do.clock: read the clock
does.clock: reads the clock

# Roles, as named in roles.yaml
role.program: a program starts here
role.script: runs as a program
role.cached: its result is cached
role.deprecated: deprecated
role.context_manager: made for a “with” block
role.transactional: runs in a transaction
role.scheduled: runs on a schedule
role.listener: runs when an event or message arrives
role.command: registered as a command
role.task: registered as a task
role.bean: provides an object for dependency injection
role.startup: runs once its object is constructed
role.shutdown: runs before its object is destroyed
role.protected: guarded by an access check
role.error_handler: registered as an error handler
role.entity: mapped to a database table
role.controller: "a controller: its methods answer requests"
role.injected: supplied by dependency injection
role.error: an error type
role.warning: a kind of warning
role.enumeration: an enumeration
role.protocol: "a protocol: any object with these members fits"
role.record: a plain record
role.thread: runs as a thread
role.on_enter: runs on entering a “with” block
role.on_exit: runs on leaving a “with” block
role.on_call: runs when the object is called like a function
role.on_missing_attribute: runs when a member is not found
role.on_loop: runs when a loop goes over the object
role.on_index: runs when the object is indexed
role.on_compare: runs when the object is tested for equality
role.on_dispose: runs when the object is destroyed
role.on_subclass: runs when a subclass is defined

# Ties to other code
tie.implemented_in: implemented in {0}
tie.overridden_in: overridden in {0}
tie.callback: handed on as a value by {0}; no direct call was found
tie.created_in: created in {0}
tie.implemented_by: implemented by {0}
tie.extended_by: extended by {0}
tie.embedded_in: embedded in {0}
use.all_in: its {0} are all in {1}
use.files: it has {0} in {1}
use.features: it has {0} in {1}, across {2}
use.imported: imported by {0} across {1}

# Types
type.requires: whatever implements it must provide {0}
type.leaves: leaves {0} to its subtypes
type.implements: implements {0} with {1}
type.overrides: overrides {1} of {0}
type.values: its values are {0}
type.values.one: its only value is {0}
type.constants: defines the constants {0}
type.constants.one: defines the constant {0}
type.shape: has the members {0}
type.shape.one: has the member {0}
type.data: a data holder for {0}
type.offers: offers {0}
type.holds: holds {0}
type.wraps: "wraps {0}: {1} of its {2} methods pass the call on to it"
type.changed_by: "{1} change {0}"
type.changed_by.one: "{1} changes {0}"
type.workhorse: "{1} of its {2} methods go through {0}"
type.relies_on: relies on {0}
type.only_workhorse: all {2} of its methods go through {0}

# Files and folders
file.of: "{0}: {1}"
file.defines: defines {0}
file.sets: sets {0}
file.gathers: defines nothing itself, and brings in {0}
file.on_load: when loaded, it {0}
file.tests: test code that exercises {0}
file.used_for: other files mostly use {0}
folder.tests: test code
folder.around: built around {0}

# If you change it
change.reaches: a change can reach {0} in {1}
change.few: a change can reach {0}
change.files: a change can reach the types or top-level code of {0}
change.none: no use of it was found outside tests; a framework or reflection may still reach it
change.none_public: "no use of it was found outside tests, but it is public: other projects or a framework may rely on it"
change.routes: it affects the routes {0}
change.routes.one: it affects the route {0}
change.many_routes: it affects {0}, such as {1}
change.programs: it reaches the program in {0}
change.subtypes: "{0} build on it directly"
change.subtypes.one: "{0} builds on it directly"
change.overrides: "{0} must be kept in step"
change.base: it must keep to the contract of {0}
change.tests: "tests that reach it: {0}"
change.indirect_tests: "tests that reach it, only through other code: {0}"
change.many_tests: "{0}, among {1}"
change.untested: no test was found to reach it
change.no_tests: no tests were found in the project
change.unresolved: "{0} named {1} could not be resolved, and may lead here too"
change.unresolved_members: some calls named {0} could not be resolved, and may lead here too
change.library: "{0} overrides a library's method, so the library may call it too"
