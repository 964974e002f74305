# Grammar: prepositions, conjunctions, determiners, auxiliaries, adverbs and numbers.
about: {prep: 关于}
above: {prep: 之上}
across: {prep: 跨}
after: {prep: 之后, synonyms: [以后]}
again: {adv: 再次}
against: {prep: 针对}
ago: {adv: 之前}
ahead: {adv: 提前}
all: {adj: 所有, synonyms: [every, 全部]}
almost: {adv: 几乎}
along: {prep: 沿}
already: {adv: 已}
also: {adv: 也}
always: {adv: 总是}
among: {prep: 之中}
an: {adj: 一个}
and: {conj: 并, synonyms: [和, 与]}
another: {adj: 另一个}
anti: {adj: 反}
any: {adj: 任意, synonyms: [任一]}
anything: {noun: 任意内容}
are: {verb: 是}
around: {prep: 围绕}
as: {prep: 作为}
asynchronously: {adv: 异步地}
at: {prep: 在}
automatically: {adv: 自动}
away: {adv: 离开}
back: {adv: 返回}
be: {verb: 是}
because: {conj: 因为}
been: {verb: 已}
before: {prep: 之前, synonyms: [以前]}
behind: {prep: 落后于}
being: {verb: 正在}
below: {prep: 之下}
between: {prep: 之间}
beyond: {prep: 超出}
both: {adj: 两者}
but: {conj: 但}
by: {prep: 根据, synonyms: [按, 通过]}
can: {verb: 能, synonyms: [可以, 能否]}
cannot: {verb: 不能, synonyms: [无法]}
concurrently: {adv: 并发地}
could: {verb: 可能}
did: {adv: 已}
directly: {adv: 直接}
does: {verb: 执行}
down: {adv: 向下}
during: {prep: 期间}
each: {adj: 每个, synonyms: [逐个]}
eight: {adj: 八个}
either: {adj: 任一}
else: {conj: 否则}
eventually: {adv: 最终}
every: {adj: 每个}
everything: {noun: 全部}
exactly: {adv: 恰好}
except: {prep: 除外}
few: {adj: 少量}
finally: {adv: 最终}
five: {adj: 五个}
for: {prep: 针对, synonyms: [为, 用于]}
forever: {adv: 永久}
four: {adj: 四个}
fourth: {adj: 第四}
from: {prep: 从, synonyms: [来自]}
fully: {adv: 完全}
gracefully: {adv: 优雅地}
had: {verb: 曾有}
half: {adj: 半, synonyms: [一半]}
has: {verb: 有, synonyms: [包含, 拥有]}
have: {verb: 有}
here: {adv: 此处}
how: {adv: 如何}
hundred: {noun: 百}
if: {conj: 如果, synonyms: [若]}
immediately: {adv: 立即}
in: {prep: 在}
inside: {prep: 内部}
instead: {adv: 改为}
into: {prep: 到}
is: {verb: 是, synonyms: [是否]}
it: {noun: 它}
its: {adj: 其}
itself: {noun: 自身}
just: {adv: 仅}
later: {adv: 稍后}
lazily: {adv: 惰性地}
least: {adj: 最少}
like: {prep: 类似, verb: 点赞}
manually: {adv: 手动}
many: {adj: 多个}
may: {verb: 可能}
maybe: {adv: 可能}
me: {noun: 我}
might: {verb: 可能}
million: {noun: 百万}
more: {adj: 更多}
most: {adj: 最多}
much: {adj: 大量}
must: {verb: 必须}
my: {adj: 我的}
neither: {adj: 都不}
never: {adv: 从不}
nine: {adj: 九个}
"no": {adj: 无, synonyms: [没有]}
non: {adj: 非}
none: {adj: 无, synonyms: [空值, 为空]}
nor: {conj: 也不}
not: {adv: 不, synonyms: [非, 未]}
nothing: {noun: 无}
now: {adv: 现在, synonyms: [当前时间]}
nth: {adj: 第 N 个}
of: {prep: 的}
"off": {adv: 关闭}
"on": {prep: 在}
once: {adv: 一次, synonyms: [单次]}
one: {adj: 一个}
only: {adv: 仅, synonyms: [只]}
onto: {prep: 到}
or: {conj: 或, synonyms: [或者]}
other: {adj: 其他}
otherwise: {conj: 否则}
our: {adj: 我们的}
out: {adv: 向外}
outside: {prep: 外部}
over: {prep: 遍及}
per: {prep: 每}
post: {noun: 帖子, verb: 提交, adj: 后置, synonyms: [文章, 发布]}
pre: {adj: 预, synonyms: [前置]}
probably: {adv: 很可能}
quietly: {adv: 静默地}
re: {adv: 重新}
recently: {adv: 最近}
recursively: {adv: 递归地}
safely: {adv: 安全地}
self: {noun: 自身}
semi: {adj: 半}
seven: {adj: 七个}
several: {adj: 若干}
should: {verb: 应该, synonyms: [是否应该]}
silently: {adv: 静默地}
since: {prep: 自从}
six: {adj: 六个}
so: {conj: 所以}
some: {adj: 某些}
something: {noun: 某物}
soon: {adv: 尽快}
still: {adv: 仍}
sub: {adj: 子}
such: {adj: 此类}
super: {adj: 父级, synonyms: [超级]}
synchronously: {adv: 同步地}
ten: {adj: 十个}
than: {conj: 比}
that: {adj: 该}
the: {adj: 该}
their: {adj: 其}
then: {conj: 然后}
there: {adv: 那里}
these: {adj: 这些}
third: {adj: 第三}
this: {adj: 此}
those: {adj: 那些}
thousand: {noun: 千}
three: {adj: 三个}
through: {prep: 通过}
to: {prep: 到, synonyms: [为]}
together: {adv: 一起}
too: {adv: 过于}
toward: {prep: 朝向}
triple: {adj: 三重}
twice: {adv: 两次}
two: {adj: 两个}
un: {adv: 取消}
under: {prep: 之下}
unless: {conj: 除非}
until: {prep: 直到}
up: {adv: 向上}
upon: {prep: 在}
using: {prep: 使用}
versus: {prep: 对比}
very: {adv: 非常}
via: {prep: 通过}
was: {verb: 曾是}
we: {noun: 我们}
were: {verb: 曾是}
what: {noun: 什么}
when: {conj: 当}
where: {conj: 条件}
whether: {conj: 是否}
which: {adj: 哪个}
while: {conj: 当}
who: {noun: 谁}
why: {adv: 为何}
will: {adv: 将}
with: {prep: 带, synonyms: [使用, 带有]}
within: {prep: 之内}
without: {prep: 不带, synonyms: [没有]}
would: {adv: 将}
"yes": {adj: 是}
yet: {adv: 尚}
you: {noun: 你}
your: {adj: 你的}
zero: {noun: 零}
