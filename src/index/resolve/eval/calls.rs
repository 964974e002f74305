//! What a call reaches, what it returns, and what it expects of its arguments.

use super::Evaluator;
use super::overloads::Choice;
use super::receivers::split_receiver;
use crate::graph::FileId;
use crate::index::facts::{Bound, DefFlags, Expr, ExprId, Name, ScopeKind, Space, SymbolKind, special};
use crate::index::resolve::library::last_parts;
use crate::index::resolve::value::{DefRef, Function, Meaning, ScopeRef, Substitution, Value, Values};
use std::rc::Rc;

/// A call or construction in a file.
#[derive(Clone, Copy)]
pub struct CallRef(pub FileId, pub ExprId);

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Callee {
    Project {
        def: DefRef,
        inferred: bool,
    },
    /// The project's stand-in for a library's function, which only some builds call.
    StandIn(DefRef),
    Ambiguous,
    External(#[serde(with = "crate::graph::numbered")] Name),
    /// A field or variable that holds some function.
    Value,
    Unknown,
}

impl<'a> Evaluator<'a> {
    pub(super) fn arguments(&mut self, CallRef(file, call): CallRef) -> &'a [ExprId] {
        self.facts(file).arguments(call)
    }

    /// What is called or constructed.
    pub(super) fn called(&mut self, CallRef(file, call): CallRef) -> Meaning {
        let mut called = match self.facts(file)[call] {
            Expr::Call { callee, .. } => self.meaning(file, callee),
            Expr::New { class, .. } => self.meaning(file, class),
            _ => Meaning::default(),
        };
        if let Value::Module(module) = called.value {
            called = self.exported(module).unwrap_or_default();
        }
        if let Value::LibraryInstance(..) = called.value
            && self.is_construction(CallRef(file, call))
        {
            called = self.library_member(&called.value, special::NEW.into(), Space::Call).unwrap_or(called);
        }
        self.by_type_arity(called)
    }

    fn is_construction(&mut self, CallRef(file, call): CallRef) -> bool {
        matches!(self.facts(file)[call], Expr::New { .. })
    }

    /// All that a call may truly reach; never empty.
    pub fn callees(&mut self, file: FileId, call: ExprId) -> Vec<Callee> {
        let call = CallRef(file, call);
        let called = self.called(call);
        let mut callees = Vec::new();
        self.step(|this| {
            called.value.options().iter().for_each(|it| this.add_callees(it, &called, call, &mut callees))
        });
        let is_project = |callee: &Callee| matches!(callee, Callee::Project { .. });
        if let [Callee::Project { def, .. }, Callee::External(path)]
        | [Callee::External(path), Callee::Project { def, .. }] = callees[..]
            && self.policy().imports_vary_by_build
            && last_parts(&path, 2) == last_parts(&self.def(def).qualified, 2)
        {
            return vec![Callee::StandIn(def)];
        }
        if callees.iter().any(is_project) {
            callees.retain(is_project);
            if called.value.options().contains(&Value::Given) {
                callees.push(Callee::Value);
            }
            return callees;
        }
        // Under another name it is only some object's field, and the call a reference to the value.
        let facts = self.facts(file);
        let is_renamed = |this: &mut Self, def: &DefRef| match facts[call.1] {
            Expr::Call { callee, .. } => matches!(facts[callee], Expr::Member { of, name, .. }
                if name != this.def(*def).name && matches!(this.value(file, of), Value::Object(_))),
            _ => false,
        };
        match called.def.filter(|def| self.names_function(*def) && !is_renamed(self, def) && !called.value.is_library())
        {
            Some(def) => {
                let targets = self.members_of_union(call).unwrap_or_else(|| vec![def]);
                targets.into_iter().map(|def| Callee::Project { def, inferred: called.inferred }).collect()
            }
            None if callees.is_empty() && called.is_variable => vec![Callee::Value],
            None => vec![callees.first().copied().unwrap_or(Callee::Unknown)],
        }
    }

    /// A function made at run time is known by the name that keeps it: a variable, a property with code of its own,
    /// or a member that an interface asks for.
    fn names_function(&mut self, DefRef(file, def): DefRef) -> bool {
        let facts = self.facts(file);
        match facts[def].kind {
            SymbolKind::Variable | SymbolKind::Constant | SymbolKind::Macro => true,
            SymbolKind::Field => facts[def].parent.is_some_and(|owner| facts[owner].kind == SymbolKind::Interface),
            _ => facts[def].flags.contains(DefFlags::PROPERTY),
        }
    }

    /// Where the receiver has one of several types, the member of each that [names](Self::names_function) what is called.
    fn members_of_union(&mut self, CallRef(file, call): CallRef) -> Option<Vec<DefRef>> {
        let facts = self.facts(file);
        let Expr::Call { callee, .. } = facts[call] else { return None };
        let Expr::Member { of, name, .. } = facts[callee] else { return None };
        let Value::Either(types) = self.value(file, of) else { return None };
        let mut members: Vec<DefRef> = types.iter().filter_map(|of| self.member(of, name, Space::Call)?.def).collect();
        members.retain(|&member| self.names_function(member));
        members.sort_unstable();
        members.dedup();
        (!members.is_empty()).then_some(members)
    }

    fn add_callees(&mut self, value: &Value, called: &Meaning, call: CallRef, callees: &mut Vec<Callee>) {
        let inferred = called.inferred || called.is_variable;
        let mut add = |callee| {
            if !callees.contains(&callee) {
                callees.push(callee);
            }
        };
        match value.plain() {
            // A field or parameter may be given another function by any caller.
            Value::Functions(_) if called.is_variable && !self.holds_one_function(called, call) => {}
            Value::Functions(functions) if !called.is_variable && self.none_takes(functions, call) => {
                let name = self.def_of(functions[0].scope).map(|def| self.def(def).name);
                add(name.map_or(Callee::Value, Callee::External));
            }
            Value::Functions(functions) => match self.select(functions, call) {
                Choice::Ambiguous => add(Callee::Ambiguous),
                Choice::Functions(chosen) => {
                    for function in &chosen {
                        match self.def_of(function.scope) {
                            _ if self.is_generated(function.scope) => add(self.generated(call)),
                            Some(def) => add(Callee::Project { def, inferred }),
                            None => {}
                        }
                    }
                }
            },
            Value::Type(..) if self.policy().calling_a_type_converts && !self.is_construction(call) => {
                add(Callee::External("conversion".into()));
            }
            Value::Type(def, _) if self.policy().enums_are_numbers && self.def(*def).kind == SymbolKind::Enum => {
                add(Callee::External("conversion".into()));
            }
            Value::Library(..) | Value::Type(..) if self.initialises_field(call) => add(Callee::Value),
            Value::Type(..) | Value::Super(_) => match self.constructor(value.plain(), call) {
                Some(Ok(def)) => add(Callee::Project { def, inferred }),
                Some(Err(path)) => add(Callee::External(path)),
                None => {}
            },
            Value::Instance(..) | Value::Object(_) => {
                let method = self.project_member(value, special::CALL.into(), Space::Call);
                if let Some(Value::Functions(functions)) = method.map(|method| method.value)
                    && let Some(def) = functions.first().and_then(|function| self.def_of(function.scope))
                {
                    add(Callee::Project { def, inferred: true });
                }
            }
            Value::Library(path, _) => add(Callee::External(*path)),
            Value::LibraryMethod(receiver, name) => add(Callee::External(match receiver.plain() {
                Value::LibraryInstance(path, _) => [path.as_str(), ".", name.as_str()].concat().as_str().into(),
                _ => *name,
            })),
            Value::LibraryInstance(path, _) if path.ends_with("()") || self.applied(value).is_some() => {
                add(Callee::External(*path))
            }
            _ => {}
        }
    }

    /// Whether no source spells out a method: it is a field's accessor, or else has no definition.
    pub(super) fn is_generated(&mut self, function: ScopeRef) -> bool {
        let (facts, scope) = (self.facts(function.0), self.scope(function));
        match scope.def {
            Some(def) => facts[def].kind == SymbolKind::Field && facts[def].body.is_none(),
            None => {
                scope.kind == ScopeKind::Function
                    && scope.parent.is_some_and(|parent| facts[parent].kind == ScopeKind::Type)
            }
        }
    }

    /// Generated code lies outside the project's source.
    fn generated(&mut self, CallRef(file, call): CallRef) -> Callee {
        let name = self.facts(file).last_name(call).unwrap_or_default();
        Callee::External(format!("generated.{name}").as_str().into())
    }

    /// Whether what looks like a base class's initialiser names a field.
    fn initialises_field(&mut self, CallRef(file, call): CallRef) -> bool {
        let facts = self.facts(file);
        let Expr::New { class, .. } = facts[call] else { return false };
        self.policy().includes_text
            && matches!(facts[class], Expr::Name { name, .. } if name.starts_with(char::is_lowercase))
            && self.meaning_in(file, class, Space::Value).def.is_some_and(|def| self.def(def).kind == SymbolKind::Field)
    }

    fn none_takes(&mut self, functions: &[Function], call: CallRef) -> bool {
        self.policy().checks_arity
            && !functions.is_empty()
            && functions.iter().all(|it| self.arity_fit(it.scope, call) == 0)
    }

    /// Whether a called variable is a local, top-level, imported or injected name, rather than a field or a parameter.
    fn holds_one_function(&mut self, called: &Meaning, CallRef(file, call): CallRef) -> bool {
        let facts = self.facts(file);
        match (called.def, facts[call]) {
            (Some(id), _) => {
                let def = self.def(id);
                // Its type is written as that of one function: `typeof save`, `App["save"]`.
                let names_function = matches!(self.facts(id.0)[def.declared], Expr::TypeOf(_));
                def.kind != SymbolKind::Field || def.flags.contains(DefFlags::STATIC) || names_function
            }
            (None, Expr::Call { callee, .. }) => {
                facts.local_binding(callee).is_none_or(|binding| match binding.bound {
                    Bound::Assigned(value) => {
                        facts.last_name(value).is_some_and(|name| name.starts_with(special::INJECTED))
                    }
                    bound => matches!(bound, Bound::Local { .. } | Bound::Alias(_)),
                })
            }
            _ => false,
        }
    }

    /// The type's own constructor, else the type; or the path of a library's type.
    fn constructor(&mut self, class: &Value, call: CallRef) -> Option<Result<DefRef, Name>> {
        let instance = match class {
            Value::Super(receiver) => self.ancestors(receiver.plain()).first()?.clone(),
            _ => self.instance_of(class).options()[0].plain().clone(),
        };
        match &instance {
            Value::Instance(def, _) => {
                let own = self.own_member(&instance, &instance, special::NEW.into(), Space::Call, false);
                let Some(Value::Functions(constructors)) = own.map(|own| own.value) else { return Some(Ok(*def)) };
                let chosen =
                    self.select_one(&constructors, Some(call)).filter(|_| !self.none_takes(&constructors, call));
                Some(Ok(chosen.and_then(|chosen| self.def_of(chosen.scope)).unwrap_or(*def)))
            }
            Value::LibraryInstance(path, _) => Some(Err(*path)),
            _ => None,
        }
    }

    pub(super) fn call_result(&mut self, file: FileId, call: ExprId) -> Value {
        let call = CallRef(file, call);
        let called = self.called(call);
        let result = self.map_options(&called.value, |this, value| match value {
            Value::Library(path, args) if this.is_construction(call) && this.library().function_at(path).is_none() => {
                Value::LibraryInstance(*path, args.clone())
            }
            // A constructor function: its members are attached to it.
            Value::Functions(_) if this.is_construction(call) => {
                this.apply(value, Some(call)).known().unwrap_or(value.clone())
            }
            _ => this.apply(value, Some(call)),
        });
        if let Some(inner) = self.wrapped_function(call, &result) {
            return inner;
        }
        let is_foreign = !matches!(called.value, Value::Functions(_)) && !result.holds_own_type();
        if is_foreign { self.result_by_name(call).unwrap_or(result) } else { result }
    }

    /// The result of calling a value; `call` has the arguments, if there are any.
    pub(super) fn apply(&mut self, value: &Value, call: Option<CallRef>) -> Value {
        self.step(|this| match value.plain() {
            Value::Either(_) => this.map_options(value, |this, option| this.apply(option, call)),
            Value::Functions(functions) => {
                let Some(function) = this.select_one(functions, call) else { return Value::Unknown };
                let general = function.specialise(this.result(function.scope));
                this.specialise_for(general, &function, call, None)
            }
            Value::Type(..) => this.construct(value, call),
            Value::Library(..) | Value::LibraryMethod(..) => this.library_result(value, call),
            Value::Unknown | Value::Nothing => Value::Unknown,
            _ => match this.applied(value) {
                Some(method) => this.library_result(&method, call),
                None => this.signature(value).map_or(Value::Unknown, |(_, result)| result),
            },
        })
    }

    fn construct(&mut self, class: &Value, call: Option<CallRef>) -> Value {
        let instance = self.instance_of(class);
        let Value::Instance(def, args) = &instance else { return instance };
        let Some(body) = self.body(*def).filter(|_| args.is_empty()) else { return instance };
        let general = self.own_instance(body);
        if !general.mentions_type_parameter() {
            return instance;
        }
        match self.constructors(&general).and_then(|all| self.select_one(&all, call)) {
            Some(constructor) => self.specialise_for(general, &constructor, call, None),
            None => instance,
        }
    }

    fn constructors(&mut self, instance: &Value) -> Option<Rc<[Function]>> {
        match self.project_member(instance, special::NEW.into(), Space::Call)?.value {
            Value::Functions(constructors) => Some(constructors),
            _ => None,
        }
    }

    /// Fills the type parameters in `general` from the arguments; with `until`, from all but the functions
    /// at that position and after it.
    fn specialise_for(
        &mut self,
        general: Value,
        function: &Function,
        call: Option<CallRef>,
        until: Option<usize>,
    ) -> Value {
        let Some(call) = call.filter(|_| general.mentions_type_parameter()) else { return general };
        let mut found = Substitution::default();
        for (position, &argument) in self.arguments(call).iter().enumerate().take(12) {
            let expected = self.expected_at(function, call, position);
            let is_later = until.is_some_and(|until| {
                position == until || position > until && matches!(self.facts(call.0)[argument], Expr::Function(_))
            });
            if expected.mentions_type_parameter() && !is_later {
                let actual = self.value(call.0, argument);
                self.unify(&expected, &actual, &mut found);
            }
        }
        Rc::new(found).apply(&general).bounded()
    }

    /// The written type of the parameter that takes the argument at `position`.
    pub(super) fn expected_at(&mut self, function: &Function, call: CallRef, position: usize) -> Value {
        let params = self.scope(function.scope).callable.as_ref().map_or(&[][..], |callable| &callable.params);
        let param = match self.arguments(call).get(position).map(|&argument| self.facts(call.0)[argument]) {
            _ if self.policy().argument_labels => {
                self.by_labels(function.scope, call).and_then(|taken| params.get(*taken.get(position)?))
            }
            Some(Expr::Named { name, .. }) => params.iter().find(|param| param.name == name),
            // A trailing closure goes to the last parameter, past those left out.
            Some(Expr::Function(_))
                if self.policy().closures_take_receivers && position + 1 == self.arguments(call).len() =>
            {
                params.last()
            }
            _ => params.iter().take(position + 1).find(|param| param.variadic).or(params.get(position)),
        };
        let Some(param) = param else { return Value::Unknown };
        let declared = function.specialise(self.instance(function.scope.0, param.declared));
        if param.variadic { self.element(&declared) } else { declared }
    }

    /// What a function returns, in terms of its type parameters and receiver.
    pub(super) fn result(&mut self, function: ScopeRef) -> Value {
        if let Some(known) = self.results.get(&function) {
            return known.clone();
        }
        self.results.insert(function, Value::Unknown);
        let result = self.step(|this| this.compute_result(function)).bounded();
        self.results.insert(function, result.clone());
        result
    }

    fn compute_result(&mut self, function: ScopeRef) -> Value {
        let scope = self.scope(function);
        let Some(callable) = &scope.callable else { return Value::Unknown };
        let def = self.def_of(function).map(|def| self.def(def));
        if callable.returns != ExprId::UNKNOWN {
            let declared = self.instance(function.0, callable.returns);
            let returned = if self.policy().infers_results { &callable.returned[..] } else { &[] };
            return self.filled(declared, function.0, returned);
        }
        match def {
            Some(def) if def.kind == SymbolKind::Constructor => self.receiver(function),
            Some(def) if !self.policy().infers_results || def.flags.contains(DefFlags::GENERATOR) => Value::Unknown,
            _ => Value::either(callable.returned.iter().map(|&returned| self.value(function.0, returned))),
        }
    }

    /// A parameter's written type, or else the one that the function's context or its callers give it.
    pub(super) fn parameter(&mut self, function: ScopeRef, position: usize) -> Value {
        let Some(callable) = &self.scope(function).callable else { return Value::Unknown };
        match callable.params.get(position).and_then(|param| param.declared.known()) {
            Some(declared) => self.instance(function.0, declared),
            None if callable.expected == ExprId::UNKNOWN => self.passed_in_file(function, position),
            None => {
                let expected = self.value(function.0, callable.expected);
                self.map_options(&expected, |this, it| {
                    let (params, _) = this.signature(it).unwrap_or_default();
                    split_receiver(&params).1.get(position).cloned().unwrap_or_default()
                })
            }
        }
    }

    /// The parameter types and result of whatever can be called: a function type, a type with a call
    /// signature or a single abstract method, or a type parameter bound to one of these.
    pub(super) fn signature(&mut self, value: &Value) -> Option<(Values, Value)> {
        self.step(|this| match value.plain() {
            Value::Signature(params, result) => Some((params.clone(), (**result).clone())),
            Value::Functions(functions) => {
                let function = functions.first()?;
                let params = this.scope(function.scope).callable.as_ref()?.params.iter();
                let params = params.map(|param| function.specialise(this.instance(function.scope.0, param.declared)));
                Some((params.collect(), function.specialise(this.result(function.scope))))
            }
            Value::Generic(param) => this.bounds(*param).iter().find_map(|bound| this.signature(bound)),
            Value::Either(options) => options.iter().find_map(|option| this.signature(option)),
            Value::Instance(..) | Value::Object(_) | Value::LibraryInstance(..) => {
                let method = this.member(value, special::CALL.into(), Space::Call).map(|method| method.value);
                let inner = method.or_else(|| this.underlying(value)).or_else(|| this.transparent_content(value))?;
                this.library_signature(&inner).or_else(|| this.signature(&inner))
            }
            _ => None,
        })
    }

    /// The value that the callee declares for one of its arguments.
    pub(super) fn expected_argument(&mut self, file: FileId, call: ExprId, position: usize) -> Value {
        let call = CallRef(file, call);
        let called = self.called(call);
        self.map_options(&called.value, |this, value| {
            let functions = match value.plain() {
                Value::Functions(functions) => Some(functions.clone()),
                Value::Type(..) => {
                    let instance = this.instance_of(value);
                    this.constructors(&instance)
                }
                Value::Super(_) => this.constructors(value),
                Value::Library(..) | Value::LibraryMethod(..) => return this.library_callback(value, call),
                _ => {
                    return match this.applied(value) {
                        Some(method) => this.library_callback(&method, call),
                        None => this.signature(value).map_or(Value::Unknown, |(params, _)| params.at(position)),
                    };
                }
            };
            let Some(function) = functions.and_then(|all| this.select_one(&all, Some(call))) else {
                return Value::Unknown;
            };
            let expected = match this.expected_at(&function, call, position) {
                Value::Generic(param) => {
                    Value::either(this.bounds(param).into_iter().map(|it| function.specialise(it)))
                }
                expected => expected,
            };
            this.specialise_for(expected, &function, Some(call), Some(position))
        })
    }
}
