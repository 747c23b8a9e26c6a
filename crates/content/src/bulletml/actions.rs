//! BulletML's commands, element by element.

use super::pattern::Pattern;
use super::schema::name;
use roxmltree::Node;
use wingmate_sim::math::Real;
use wingmate_sim::rules::{Expr, Fire, Launch, MAX_PARAMS, Mode, Op, Operator, Quantity};

/// Authors write counts such as 9999 to mean "for ever".
const ENDLESS_TIMES: u32 = 9999;
const MODES: [(&str, Mode); 4] = [
    ("aim", Mode::Aim),
    ("absolute", Mode::Absolute),
    ("relative", Mode::Relative),
    ("sequence", Mode::Sequence),
];

fn children<'a, 'xml>(
    node: Node<'a, 'xml>,
    wanted: &'a str,
) -> impl Iterator<Item = Node<'a, 'xml>> {
    node.children().filter(move |child| name(*child) == wanted)
}

fn child<'a, 'xml>(node: Node<'a, 'xml>, wanted: &'a str) -> Option<Node<'a, 'xml>> {
    children(node, wanted).next()
}

/// libbulletml takes all the actions first, and then the references.
fn actions_of<'a, 'xml>(node: Node<'a, 'xml>) -> impl Iterator<Item = Node<'a, 'xml>> {
    children(node, "action").chain(children(node, "actionRef"))
}

impl<'a, 'xml> Pattern<'a, 'xml> {
    pub fn routine_body(&mut self, node: Node<'a, 'xml>) {
        if name(node) == "bullet" {
            let mut actions = actions_of(node).peekable();
            while let Some(action) = actions.next() {
                self.command(action, actions.peek().is_none());
                if actions.peek().is_some() {
                    self.emit(action, Op::NextAction);
                }
            }
        } else {
            self.command(node, true);
        }
        self.emit(node, Op::Return);
    }

    /// `is_last` says that the routine returns right after this.
    fn command(&mut self, node: Node<'a, 'xml>, is_last: bool) -> Option<()> {
        self.spend(node, 16).then_some(())?;
        let op = match name(node) {
            "action" => {
                for inner in node.children().filter(Node::is_element) {
                    self.command(inner, is_last && inner.next_sibling_element().is_none());
                }
                return Some(());
            }
            "actionRef" => {
                let params = self.params(node);
                Op::Call { action: self.routine(self.resolve(node)?), params, tail: is_last }
            }
            "repeat" => self.repeat(node)?,
            "fire" => self.fire(node, None)?,
            "fireRef" => {
                let params = self.params(node);
                self.fire(self.resolve(node)?, Some(params))?
            }
            "wait" => Op::Wait(self.expression(node)),
            "changeDirection" => {
                let to = self.direction(self.required(node, "direction")?);
                Op::ChangeDirection { to, term: self.expression(self.required(node, "term")?) }
            }
            "changeSpeed" => {
                let to = self.quantity(self.required(node, "speed")?, Mode::Absolute);
                Op::ChangeSpeed { to, term: self.expression(self.required(node, "term")?) }
            }
            "accel" => self.accelerate(node)?,
            "vanish" => Op::Vanish,
            _ => return None,
        };
        self.emit(node, op);
        Some(())
    }

    fn repeat(&mut self, node: Node<'a, 'xml>) -> Option<Op> {
        let times = self.expression(self.required(node, "times")?);
        let body = actions_of(node).next().or_else(|| self.required(node, "action"))?;
        let endless = matches!(times, Expr::Number(times) if Expr::count(times) >= ENDLESS_TIMES);
        self.emit(node, Op::Repeat(times));
        let start = self.ops.next_id();
        self.command(body, false);
        self.endless.extend(endless.then_some(self.ops.next_id().0));
        Some(Op::Again(start))
    }

    fn fire(&mut self, fire: Node<'a, 'xml>, params: Option<Vec<Expr>>) -> Option<Op> {
        let first = self.launch(fire, params)?;
        let (bullet, params) = match (child(fire, "bullet"), child(fire, "bulletRef")) {
            (None, Some(reference)) => (self.resolve(reference)?, Some(self.params(reference))),
            _ => (self.required(fire, "bullet")?, None),
        };
        let mut launches = vec![first, self.launch(bullet, params)?];
        launches.retain(|c| c.params.is_some() || c.speed.is_some() || c.direction.is_some());
        let labelled =
            bullet.attribute("label").and_then(|label| self.ammunition.by_label.get(label));
        Some(Op::Fire(Box::new(Fire {
            launches,
            kind: *labelled.unwrap_or(&self.ammunition.default),
            script: actions_of(bullet).next().map(|_| self.routine(bullet)),
            carried: self.ammunition.carried,
        })))
    }

    fn launch(&mut self, node: Node<'a, 'xml>, params: Option<Vec<Expr>>) -> Option<Launch> {
        self.spend(node, node.children().count()).then(|| Launch {
            params,
            speed: child(node, "speed").map(|speed| self.quantity(speed, Mode::Absolute)),
            direction: child(node, "direction").map(|direction| self.direction(direction)),
        })
    }

    fn accelerate(&mut self, node: Node<'a, 'xml>) -> Option<Op> {
        let term = self.expression(self.required(node, "term")?);
        let [across, along] = ["horizontal", "vertical"]
            .map(|axis| child(node, axis).map(|axis| self.quantity(axis, Mode::Absolute)));
        let negated = |Quantity { mode, value }| Quantity {
            mode,
            value: Expr::binary(Operator::Subtract, Expr::Number(Real::ZERO), value),
        };
        let (x, y) = if self.horizontal { (along, across.map(negated)) } else { (across, along) };
        Some(Op::Accelerate { x, y, term })
    }

    fn direction(&mut self, node: Node) -> Quantity {
        match self.quantity(node, Mode::Aim) {
            Quantity { mode: Mode::Absolute, value } if self.horizontal => {
                let value =
                    Expr::binary(Operator::Subtract, value, Expr::Number(Real::from_num(90)));
                Quantity { mode: Mode::Absolute, value }
            }
            direction => direction,
        }
    }

    fn quantity(&mut self, node: Node, untyped: Mode) -> Quantity {
        Quantity {
            mode: self.type_of(node, &MODES).unwrap_or(untyped),
            value: self.expression(node),
        }
    }

    fn params(&mut self, reference: Node<'a, 'xml>) -> Vec<Expr> {
        self.spend(reference, reference.children().count());
        children(reference, "param").take(MAX_PARAMS).map(|param| self.expression(param)).collect()
    }

    fn required(&self, node: Node<'a, 'xml>, wanted: &'a str) -> Option<Node<'a, 'xml>> {
        child(node, wanted).or_else(|| {
            self.problem(
                node,
                format!("<{}> has no <{wanted}>", name(node)),
                format!("add <{wanted}>"),
            )
        })
    }
}
