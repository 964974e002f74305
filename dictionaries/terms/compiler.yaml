# Compilers, languages and type systems.
annotation: {noun: 注解, synonyms: [标注, 类型注解, 类型标注]}
arity: {noun: 参数个数}
assembler: {noun: 汇编器}
assembly: {noun: 程序集, synonyms: [汇编]}
assignment: {noun: 赋值, synonyms: [分配]}
backtrack: {verb: 回溯}
bytecode: {noun: 字节码}
closure: {noun: 闭包}
coercion: {noun: 强制转换}
combinator: {noun: 组合子}
compilation: {noun: 编译}
compile: {verb: 编译}
compiler: {noun: 编译器}
comprehension: {noun: 推导式}
constant: {noun: 常量}
curry: {verb: 柯里化}
declaration: {noun: 声明}
demangle: {verb: 还原名称}
dereference: {verb: 解引用}
diagnostic: {noun: 诊断}
disassemble: {verb: 反汇编}
dominator: {noun: 支配节点}
downcast: {verb: 向下转型}
epilogue: {noun: 尾声}
expression: {noun: 表达式}
functional: {adj: 函数式}
functor: {noun: 函子}
goto: {verb: 跳转}
grammar: {noun: 文法}
hoist: {verb: 提升}
inference: {noun: 推断, synonyms: [推理]}
infix: {noun: 中缀}
instruction: {noun: 指令}
intern: {verb: 驻留}
interpreter: {noun: 解释器}
intrinsic: {noun: 内建函数}
keyword: {noun: 关键字, synonyms: [关键词, 关键字参数]}
lambda: {noun: Lambda, synonyms: [匿名函数]}
lex: {verb: 词法分析}
lexer: {noun: 词法分析器}
lexical: {adj: 词法}
linker: {noun: 链接器}
literal: {noun: 字面量}
liveness: {noun: 存活性}
lookahead: {noun: 前瞻}
macro: {noun: 宏}
mangle: {verb: 修饰名称}
metaclass: {noun: 元类}
minify: {verb: 压缩}
monad: {noun: 单子}
namespace: {noun: 命名空间}
opcode: {noun: 操作码}
operand: {noun: 操作数}
operator: {noun: 运算符, synonyms: [操作符]}
optimization: {noun: 优化}
optimizer: {noun: 优化器}
overload: {noun: 重载}
parser: {noun: 解析器, synonyms: [语法分析器]}
positional: {adj: 位置}
postfix: {noun: 后缀}
pragma: {noun: 编译指示}
precedence: {noun: 优先级}
preprocessor: {noun: 预处理器}
prologue: {noun: 序言}
qualifier: {noun: 限定符}
quantifier: {noun: 量词}
recursion: {noun: 递归}
reduction: {noun: 归约}
relocation: {noun: 重定位}
scanner: {noun: 扫描器}
semantic: {adj: 语义}
shadow: {noun: 阴影, verb: 遮蔽}
specialize: {verb: 特化}
specifier: {noun: 说明符}
spill: {verb: 溢出}
statement: {noun: 语句}
struct: {noun: 结构体}
subscript: {noun: 下标}
substitution: {noun: 替换}
subtype: {noun: 子类型}
symbol: {noun: 符号}
syntax: {noun: 语法}
term: {noun: 项, synonyms: [术语]}
ternary: {adj: 三元}
thunk: {noun: 延迟求值函数}
tokenize: {verb: 分词, synonyms: [词法分析]}
tokenizer: {noun: 分词器}
transpile: {verb: 转译}
typed: {adj: 有类型}
untyped: {adj: 无类型}
variable: {noun: 变量}
variadic: {adj: 可变参数}
vtable: {noun: 虚表}
