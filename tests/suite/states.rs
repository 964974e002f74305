//! State diagrams: the same order, written as each language would, gives the same arrows.

use crate::support::Project;
use std::collections::BTreeMap;

/// The arrows of every state diagram in the vault, as `from -> to: label`, sorted and in lower case.
fn arrows(fixture: &str) -> Vec<String> {
    let pages = Project::new(fixture).build().pages();
    let diagrams = pages.values().flat_map(|page| page.split("stateDiagram-v2").skip(1));
    let mut arrows = Vec::new();
    for diagram in diagrams.map(|rest| rest.split("```").next().unwrap()) {
        let lines = diagram.lines().map(str::trim);
        let states = lines.clone().filter_map(|line| line.strip_prefix("state \"")?.split_once("\" as "));
        let names: BTreeMap<&str, &str> = states.map(|(name, id)| (id, name)).chain([("[*]", "*")]).collect();
        for (from, rest) in lines.filter_map(|line| line.split_once(" --> ")) {
            let (to, label) = rest.split_once(" : ").unwrap_or((rest, ""));
            // What makes a new object has a different name in each language.
            let label = if from == "[*]" || label.is_empty() { String::new() } else { format!(": {label}") };
            arrows.push(format!("{} -> {}{label}", names[from], names[to]).to_lowercase());
        }
    }
    arrows.sort();
    arrows
}

const ORDER: [&str; 6] = [
    "* -> open",
    "open -> paid: pay",
    "paid -> refunded: undo",
    "paid -> shipped: ship",
    "shipped -> returned: undo",
    "unknown -> lost: lose",
];

#[test]
fn python() {
    let found = arrows(
        r#"
//- orders/order.py
from enum import Enum
class Status(Enum):
    OPEN = 1
    PAID = 2
    SHIPPED = 3
    REFUNDED = 4
    RETURNED = 5
    LOST = 6
class Order:
    def __init__(self):
        self.status = Status.OPEN
    def pay(self):
        if self.status != Status.OPEN:
            raise ValueError("not open")
        self.status = Status.PAID
    def ship(self):
        if self.status is Status.PAID:
            self.status = Status.SHIPPED
    def undo(self):
        match self.status:
            case Status.PAID:
                self.status = Status.REFUNDED
            case Status.SHIPPED:
                self.status = Status.RETURNED
    def lose(self, other):
        if other.status == Status.SHIPPED:
            self.status = Status.LOST
"#,
    );
    assert_eq!(found, ORDER);
}

#[test]
fn typescript() {
    let found = arrows(
        r#"
//- orders/order.ts
type Status = "open" | "paid" | "shipped" | "refunded" | "returned" | "lost";
export class Order {
  private status: Status = "open";
  pay() {
    if (this.status !== "open") throw new Error("not open");
    this.status = "paid";
  }
  ship(ready: boolean) {
    if (ready && this.status === "paid") { this.status = "shipped"; }
  }
  undo() {
    switch (this.status) {
      case "paid": this.status = "refunded"; break;
      case "shipped": this.status = "returned"; break;
    }
  }
  lose(late: boolean) {
    if (late || this.status === "shipped") this.status = "lost";
  }
}
"#,
    );
    assert_eq!(found, ORDER);
}

#[test]
fn java() {
    let found = arrows(
        r#"
//- orders/Status.java
package orders;
public enum Status { OPEN, PAID, SHIPPED, REFUNDED, RETURNED, LOST }
//- orders/Order.java
package orders;
public class Order {
    private Status status;
    public Order() { this.status = Status.OPEN; }
    public Status getStatus() { return status; }
    public void setStatus(Status status) { this.status = status; }
    public void pay() {
        if (status != Status.OPEN) { throw new IllegalStateException(); }
        status = Status.PAID;
    }
    public void undo() {
        switch (status) {
            case PAID -> status = Status.REFUNDED;
            case SHIPPED -> status = Status.RETURNED;
            default -> {}
        }
    }
    public void lose() { status = Status.LOST; }
}
//- orders/Warehouse.java
package orders;
public class Warehouse {
    public void ship(Order order) {
        if (Status.PAID.equals(order.getStatus())) { order.setStatus(Status.SHIPPED); }
    }
}
"#,
    );
    assert_eq!(found, ORDER);
}

#[test]
fn go() {
    let found = arrows(
        r#"
//- orders/order.go
package orders
import "errors"
type Status int
const (
	Open Status = iota
	Paid
	Shipped
	Refunded
	Returned
	Lost
)
type Order struct{ status Status }
func NewOrder() *Order { return &Order{status: Open} }
func (o *Order) Pay() error {
	if o.status != Open {
		return errors.New("not open")
	}
	o.status = Paid
	return nil
}
func (o *Order) Ship() {
	if o.status == Paid {
		o.status = Shipped
	}
}
func (o *Order) Undo() {
	switch o.status {
	case Paid:
		o.status = Refunded
	case Shipped:
		o.status = Returned
	}
}
func Lose(o *Order) { o.status = Lost }
"#,
    );
    assert_eq!(found, ORDER);
}

#[test]
fn rust() {
    let found = arrows(
        r#"
//- src/order.rs
#[derive(PartialEq)]
pub enum Status { Open, Paid, Shipped { parcel: u32 }, Refunded, Returned, Lost(String) }
pub struct Order { status: Status }
impl Order {
    pub fn new() -> Self { Self { status: Status::Open } }
    pub fn pay(&mut self) -> Result<(), String> {
        if self.status != Status::Open { return Err("not open".into()); }
        self.status = Status::Paid;
        Ok(())
    }
    pub fn ship(&mut self) {
        if let Status::Paid = self.status { self.status = Status::Shipped { parcel: 1 }; }
    }
    pub fn undo(&mut self) {
        match self.status {
            Status::Paid => self.status = Status::Refunded,
            Status::Shipped { .. } => self.status = Status::Returned,
            _ => {}
        }
    }
    pub fn lose(&mut self, place: String) { self.status = Status::Lost(place); }
}
"#,
    );
    assert_eq!(found, ORDER);
}

#[test]
fn csharp() {
    let found = arrows(
        r#"
//- Orders/Order.cs
namespace Orders;
public enum OrderStatus { Open, Paid, Shipped, Refunded, Returned, Lost }
public class Order {
    public OrderStatus Status { get; private set; } = OrderStatus.Open;
    public void Pay() {
        if (Status != OrderStatus.Open) throw new InvalidOperationException();
        Status = OrderStatus.Paid;
    }
    public void Ship() {
        if (Status is OrderStatus.Paid) { Status = OrderStatus.Shipped; }
    }
    public void Undo() {
        switch (Status) {
            case OrderStatus.Paid: Status = OrderStatus.Refunded; break;
            case OrderStatus.Shipped: Status = OrderStatus.Returned; break;
        }
    }
    public void Lose() => Status = OrderStatus.Lost;
}
"#,
    );
    assert_eq!(found, ORDER);
}

#[test]
fn an_assignment_outdates_the_guard_before_it() {
    let found = arrows(
        r#"
//- jobs/job.py
class Job:
    def is_idle(self):
        return self.state in ("idle", "paused")
    def run(self, work):
        if not self.is_idle():
            return
        self.state = "busy"
        try:
            work()
            self.state = "done"
        except OSError:
            self.state = "failed"
    def cancel(self):
        if self.state == "done":
            raise ValueError()
        self.state = "cancelled"
"#,
    );
    let expected = [
        "busy -> done: run",
        "busy -> failed: run",
        "idle -> busy: run",
        "paused -> busy: run",
        "unknown, not done -> cancelled: cancel",
    ];
    assert_eq!(found, expected);
}

#[test]
fn transition_tables_give_their_arrows() {
    let found = arrows(
        r#"
//- doors/rules.py
TRANSITIONS = {"draft": ["sent", "void"], "sent": {"paid"}}
DOOR_MACHINE = {"shut": {"push": "ajar"}, "ajar": {"pull": "shut"}}
job_transitions = [{"trigger": "go", "source": "a", "dest": "b"}, {"trigger": "end", "source": "b", "dest": "c"}]
def allowed(state): return TRANSITIONS[state]
"#,
    );
    let expected = [
        "a -> b: go",
        "ajar -> shut: pull",
        "b -> c: end",
        "draft -> sent",
        "draft -> void",
        "sent -> paid",
        "shut -> ajar: push",
    ];
    assert_eq!(found, expected);
}

#[test]
fn settings_and_labels_are_no_state_machines() {
    let found = arrows(
        r#"
//- ui/button.py
WORKFLOW_LABELS = {"draft": "Draft", "sent": "Sent"}
class Button:
    def __init__(self):
        self.colour = "grey"
        self.status = "ready"
    def hover(self):
        self.colour = "blue"
"#,
    );
    assert_eq!(found, [""; 0]);
}

#[test]
fn the_other_languages() {
    let fixtures = [
        r#"
//- order.c
enum state { OPEN, PAID, SENT };
struct order { enum state state; };
int pay(struct order *o) { if (o->state != OPEN) return -1; o->state = PAID; return 0; }
void send(struct order *o) { switch (o->state) { case PAID: o->state = SENT; break; default: break; } }
"#,
        r#"
//- order.cpp
enum class State { Open, Paid, Sent };
class Order { State state_ = State::Open; public:
 void pay() { if (state_ != State::Open) throw 1; state_ = State::Paid; }
 void send() { if (state_ == State::Paid) state_ = State::Sent; } };
"#,
        r#"
//- order.kt
enum class State { OPEN, PAID, SENT }
class Order {
 var state = State.OPEN
 fun pay() { if (state != State.OPEN) throw Exception(); state = State.PAID }
 fun send() { when (state) { State.PAID -> state = State.SENT
 else -> {} } }
}
"#,
        r#"
//- order.swift
enum State { case open, paid, sent }
class Order {
 var state: State = .open
 func pay() { guard state == .open else { return }; state = .paid }
 func send() { switch state { case .paid: state = .sent
 default: break } }
}
"#,
        r#"
//- order.php
<?php
enum State { case Open; case Paid; case Sent; }
class Order { private State $state = State::Open;
 function pay() { if ($this->state !== State::Open) { throw new E(); } $this->state = State::Paid; }
 function send() { if ($this->state === State::Paid) { $this->state = State::Sent; } } }
"#,
        r#"
//- order.rb
class Order
  def initialize
    @state = :open
  end
  def pay
    raise 'no' unless @state == :open
    @state = :paid
  end
  def send
    @state = :sent if @state == :paid
  end
end
"#,
        r#"
//- order.dart
enum Stage { open, paid, sent }
class Order { Stage state = Stage.open;
 void pay() { if (state != Stage.open) throw 1; state = Stage.paid; }
 void send() { if (state == Stage.paid) state = Stage.sent; } }
"#,
        r#"
//- order.lua
local Order = {}
Order.__index = Order
function Order.new() local self = setmetatable({}, Order); self.state = "open"; return self end
function Order:pay() if self.state ~= "open" then error("no") end self.state = "paid" end
function Order:send() if self.state == "paid" then self.state = "sent" end end
return Order
"#,
        r#"
//- order.js
export class Order { state = 'open';
 pay() { if (this.state !== 'open') throw new Error(); this.state = 'paid'; }
 send() { if (this.state === 'paid') this.state = 'sent'; } }
"#,
    ];
    for fixture in fixtures {
        let mut found = arrows(fixture);
        // C has no constructors.
        let start = (!fixture.contains("order.c\n")).then(|| found.remove(0));
        assert!(start.is_none_or(|start| start == "* -> open"), "{fixture}");
        assert_eq!(found, ["open -> paid: pay", "paid -> sent: send"], "{fixture}");
    }
}
