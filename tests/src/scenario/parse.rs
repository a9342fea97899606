//! Reading a scenario file.

use std::collections::HashSet;
use std::fmt;
use std::str::{FromStr, Split};

/// A node's number. The root is 0.
pub(super) type Id = u64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    A,
    B,
    C,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Hook {
    Mount,
    Remove,
    Update,
}

/// What can be done both inside and outside a hook.
#[derive(Clone, Copy, Debug)]
pub(super) enum Call {
    Add { parent: Id, node: Id },
    Remove(Id),
    Priority(Id, i32),
    Pause(Id, bool),
    Scale(Id, f32),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct NewNode {
    pub id: Id,
    pub kind: Kind,
    pub priority: i32,
    pub scale: Option<f32>,
    /// Left, top, width and height.
    pub area: Option<[i32; 4]>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Command {
    Node(NewNode),
    Call(Call),
    On {
        node: Id,
        hook: Hook,
        run: u64,
        call: Call,
    },
    Settle,
    Tick(f32),
    Tree,
    Query(Id, Kind),
    Hit(f32, f32),
}

/// One scenario of a file.
#[derive(Debug)]
pub struct Scenario {
    /// Its name.
    pub name: String,
    /// The output that the file expects, without the `= `.
    pub expected: Vec<String>,
    pub(super) commands: Vec<Command>,
}

/// A malformed line.
#[derive(Debug, PartialEq, Eq)]
pub struct ParseError {
    /// Its number, from 1.
    pub line: usize,
    /// What is wrong with it.
    pub cause: String,
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.cause)
    }
}

impl std::error::Error for ParseError {}

/// Reads every scenario of a file.
///
/// # Errors
/// At the first malformed line.
pub fn parse(text: &str) -> Result<Vec<Scenario>, ParseError> {
    let mut file = File::default();
    for (line, text) in (1..).zip(text.trim_start_matches('\u{feff}').lines()) {
        if let Some(name) = text.strip_prefix("scenario ") {
            file.end_scenario()?;
            file.begin_scenario(name)
        } else {
            file.read(line, text)
        }
        .map_err(|cause| ParseError { line, cause })?;
    }
    file.end_scenario()?;
    Ok(file.scenarios)
}

#[derive(Default)]
struct File {
    scenarios: Vec<Scenario>,
    created: HashSet<Id>,
    /// The nodes that hooks name, with the line. They may be created further down.
    promised: Vec<(usize, Id)>,
}

impl File {
    fn begin_scenario(&mut self, name: &str) -> Result<(), String> {
        if name.is_empty() || name.contains(' ') {
            return Err("a scenario's name is one word".into());
        }
        self.scenarios.push(Scenario {
            name: name.into(),
            expected: Vec::new(),
            commands: Vec::new(),
        });
        self.created = HashSet::from([0]);
        Ok(())
    }

    fn end_scenario(&mut self) -> Result<(), ParseError> {
        match self
            .promised
            .drain(..)
            .find(|(_, id)| !self.created.contains(id))
        {
            Some((line, id)) => Err(ParseError {
                line,
                cause: format!("node {id} is never created"),
            }),
            None => Ok(()),
        }
    }

    fn read(&mut self, line: usize, text: &str) -> Result<(), String> {
        if text.trim().is_empty() || text.starts_with('#') {
            return Ok(());
        }
        if let Some(output) = text.strip_prefix("= ") {
            self.scenarios
                .last_mut()
                .into_iter()
                .for_each(|scenario| scenario.expected.push(output.into()));
            return Ok(());
        }
        let mut words = Words {
            words: text.split(' '),
            named: Vec::new(),
        };
        let command = words.command()?;
        if let Some(word) = words.words.next() {
            return Err(format!("unexpected {word:?} after the command"));
        }
        let scenario = self
            .scenarios
            .last_mut()
            .ok_or("a command comes before the first `scenario` line")?;
        let unknown = words.named.into_iter().find(|id| {
            !self.created.contains(id) && {
                self.promised.push((line, *id));
                !matches!(command, Command::On { .. })
            }
        });
        match (command, unknown) {
            (Command::Node(node), _) if !self.created.insert(node.id) => {
                Err(format!("node {} exists already", node.id))
            }
            (_, Some(id)) => Err(format!("node {id} has not been created")),
            _ => {
                scenario.commands.push(command);
                Ok(())
            }
        }
    }
}

struct Words<'a> {
    words: Split<'a, char>,
    /// The nodes that the command refers to.
    named: Vec<Id>,
}

impl<'a> Words<'a> {
    fn word(&mut self, what: &str) -> Result<&'a str, String> {
        self.words
            .next()
            .ok_or_else(|| format!("expected {what}, but the line ends"))
    }

    fn number<T: FromStr>(
        &mut self,
        what: &str,
        is_valid: impl Fn(&T) -> bool,
    ) -> Result<T, String> {
        let word = self.word(what)?;
        word.parse()
            .ok()
            .filter(is_valid)
            .ok_or_else(|| format!("expected {what}, but found {word:?}"))
    }

    fn choice<T: Copy>(&mut self, what: &str, choices: &[(&str, T)]) -> Result<T, String> {
        let word = self.word(what)?;
        let choice = choices.iter().find(|(name, _)| *name == word);
        choice
            .map(|&(_, value)| value)
            .ok_or_else(|| format!("expected {what}, but found {word:?}"))
    }

    fn parent(&mut self) -> Result<Id, String> {
        self.number("a node's number", |_| true)
            .inspect(|&id| self.named.push(id))
    }

    fn node(&mut self) -> Result<Id, String> {
        self.number("a node's number, above 0", |&id| id > 0)
            .inspect(|&id| self.named.push(id))
    }

    fn kind(&mut self) -> Result<Kind, String> {
        self.choice(
            "a kind: A, B or C",
            &[("A", Kind::A), ("B", Kind::B), ("C", Kind::C)],
        )
    }

    fn priority(&mut self) -> Result<i32, String> {
        self.number("a priority that fits 32 bits", |_| true)
    }

    fn amount(&mut self, what: &str) -> Result<f32, String> {
        self.number(what, |value: &f32| value.is_finite() && *value >= 0.0)
    }

    fn command(&mut self) -> Result<Command, String> {
        Ok(match self.word("a command")? {
            "scenario" => return Err("expected the scenario's name, but the line ends".into()),
            "node" => Command::Node(self.new_node()?),
            "on" => {
                let node = self.node()?;
                let hooks = [
                    ("mount", Hook::Mount),
                    ("remove", Hook::Remove),
                    ("update", Hook::Update),
                ];
                let hook = self.choice("a hook: mount, remove or update", &hooks)?;
                let run = self.number("a run's number, from 1", |&run| run > 0)?;
                let name = self.word("a call")?;
                Command::On {
                    node,
                    hook,
                    run,
                    call: self.call(name)?,
                }
            }
            "settle" => Command::Settle,
            "tick" => Command::Tick(self.amount("a time that is not negative")?),
            "tree" => Command::Tree,
            "query" => Command::Query(self.parent()?, self.kind()?),
            "hit" => {
                let mut coordinate =
                    || self.number("a coordinate", |value: &f32| value.is_finite());
                Command::Hit(coordinate()?, coordinate()?)
            }
            name => Command::Call(self.call(name)?),
        })
    }

    fn call(&mut self, name: &str) -> Result<Call, String> {
        Ok(match name {
            "add" => Call::Add {
                parent: self.parent()?,
                node: self.node()?,
            },
            "remove" => Call::Remove(self.node()?),
            "priority" => Call::Priority(self.node()?, self.priority()?),
            "pause" => Call::Pause(self.node()?, true),
            "resume" => Call::Pause(self.node()?, false),
            // Any number: it is for the library to refuse a bad one.
            "scale" => Call::Scale(self.node()?, self.number("a time scale", |_| true)?),
            _ => return Err(format!("unknown command {name:?}")),
        })
    }

    fn new_node(&mut self) -> Result<NewNode, String> {
        let id = self.number("a node's number, above 0", |&id| id > 0)?;
        let mut node = NewNode {
            id,
            kind: self.kind()?,
            priority: self.priority()?,
            scale: None,
            area: None,
        };
        while let Some(option) = self.words.next() {
            match option {
                "scale" if node.scale.is_none() => {
                    node.scale = Some(self.amount("a time scale that is not negative")?)
                }
                "box" if node.area.is_none() => {
                    let mut next = |what, least| self.number(what, |&value: &i32| value >= least);
                    let (corner, size) = (
                        "an integer coordinate",
                        "an integer size that is not negative",
                    );
                    node.area = Some([
                        next(corner, i32::MIN)?,
                        next(corner, i32::MIN)?,
                        next(size, 0)?,
                        next(size, 0)?,
                    ]);
                }
                _ => {
                    return Err(format!(
                        "expected `scale` or `box`, once each, but found {option:?}"
                    ));
                }
            }
        }
        Ok(node)
    }
}
