//! An inference that goes on only when it is told to.

use std::fmt;

use serde::Serialize;

use super::execute::{Hooks, execute_part};
use super::flow::{Flow, Origin, Supply};
use super::layers::Layers;
use super::memory::LOCAL;
use super::plan::Plan;
use super::timeline::{Step, Timeline};
use super::{InstructionId, Model, Runner, TensorInfo};
use crate::formats::cvimodel::WEIGHTS;
use crate::hw::machine::LANE_BYTES;
use crate::{DType, Error, Result, Tensor, Warning};

/// One inference of a model or a raw command buffer, a step at a time. A step is an instruction or
/// a CPU routine, and they come in the order in which they run.
///
/// ```
/// use qdmsim::{Model, Stepper, Tensor, Writer};
///
/// let model = Model::load("tests/validate_data/groups.cv183x/groups.cvimodel")?;
/// let x = Tensor::new(&[1, 8, 10, 10], &[0.5f32; 800])?;
/// let mut stepper = Stepper::new(&model, &[("input", &x)], None)?;
///
/// let line = stepper.run_to(&8.into())?;
/// let unwritten = line.sources.iter().find(|it| it.writer == Writer::Unwritten).unwrap();
/// assert_eq!((unwritten.operand, unwritten.bytes), ("records", 28));
/// assert_eq!(stepper.local_memory()?.shape(), [32, 32768]);
///
/// while let Some(line) = stepper.step()? {
///     println!("{line}");
/// }
/// # Ok::<(), qdmsim::Error>(())
/// ```
pub struct Stepper {
    runner: Runner,
    position: usize,
    flow: Flow,
    names: Layers,
    /// By position.
    order: Vec<Turn>,
    input_warnings: Vec<Warning>,
    failure: Option<Error>,
}

#[derive(PartialEq)]
enum Turn {
    Instruction { section: usize, index: usize },
    Routine { function: String, layer: String },
}

/// A step that was done. It displays as a line of the trace.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TraceLine {
    /// With its section. A CPU routine has none.
    pub instruction: Option<InstructionId>,
    /// The compiler's number for its layer. A CPU routine has none.
    pub layer_id: Option<u16>,
    /// That layer's name, where it is known.
    pub layer: Option<String>,
    /// The disassembly, or `CPU` and the routine's name.
    pub text: String,
    /// Where the bytes that it read came from, by operand.
    pub sources: Vec<OperandSource>,
}

/// The bytes of one operand that have one last writer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct OperandSource {
    /// Such as `input` or `records`; a transfer reads its `source`.
    pub operand: &'static str,
    /// Who wrote them.
    pub writer: Writer,
    /// How many they are.
    pub bytes: usize,
}

/// The last writer of some bytes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Writer {
    /// Nobody. They read as 0 here, and as anything on a chip.
    Unwritten,
    /// They are the model's weights.
    Weights,
    /// They are an input, or a raw buffer's image as it was given.
    Input,
    /// The CPU routine of this name.
    Routine(String),
    /// This instruction, with its section.
    Instruction(InstructionId),
}

impl Stepper {
    /// Stands before the first step. The inputs are those of [`Runner::run`], and `tensor_info`
    /// names every layer.
    pub fn new(
        model: &Model,
        inputs: &[(&str, &Tensor)],
        tensor_info: Option<&TensorInfo>,
    ) -> Result<Self> {
        let mut runner = model.runner()?;
        runner.load(&model.arrange(inputs)?);
        runner.reset();
        let listed = tensor_info.map(|info| Layers::listed(model, &info.entries));
        let names = listed.unwrap_or_else(|| model.layers().clone());
        let timeline = Timeline::new(model, &names);
        // This refuses the tensor info of another build.
        tensor_info.iter().try_for_each(|&info| Plan::new(&timeline, Some(info)).map(drop))?;
        let turn = |step: &Step| match *step {
            Step::Tpu { section, instruction, .. } => {
                Turn::Instruction { section, index: instruction.index() }
            }
            Step::Cpu(it) => {
                Turn::Routine { function: it.call.function.clone(), layer: it.layer().to_owned() }
            }
        };
        Ok(Self {
            runner,
            position: 0,
            flow: Flow::new(model),
            order: timeline.steps.iter().map(turn).collect(),
            names,
            input_warnings: model.input_warnings(inputs),
            failure: None,
        })
    }

    /// How many steps are done.
    pub fn position(&self) -> usize {
        self.position
    }

    /// Does the next step, or gives `None` after the last.
    ///
    /// A fault is an error, now and at every later call. Memory can still be read then.
    pub fn step(&mut self) -> Result<Option<TraceLine>> {
        let position = self.position();
        self.advance(position + 1)?;
        Ok((self.position() > position).then(|| self.line(position)))
    }

    /// Goes on until this instruction is done.
    pub fn run_to(&mut self, instruction: &InstructionId) -> Result<TraceLine> {
        let end = self.end_of(instruction)?;
        self.advance(end).map(|()| self.line(end - 1))
    }

    /// Local memory as it stands: `u8`, with a row for each lane.
    pub fn local_memory(&self) -> Result<Tensor> {
        let bytes = self.runner.memories.bytes(LOCAL);
        Tensor::from_bytes(DType::U8, &[bytes.len() / LANE_BYTES, LANE_BYTES], bytes)
    }

    /// The outputs as they stand, in the model's own types. That of a raw buffer is its image.
    pub fn outputs(&self) -> Result<Vec<(String, Tensor)>> {
        let specs = self.runner.model().outputs().iter();
        specs.map(|spec| Ok((spec.name.clone(), self.runner.read(spec)?))).collect()
    }

    /// What [`Runner::run`] would warn of, such as a race, for the steps that are done. It does
    /// those steps again to find out.
    pub fn warnings(&self) -> Result<Vec<Warning>> {
        let is_whole = self.position == self.order.len() && self.runner.model().check().is_ok();
        let until = if is_whole { usize::MAX } else { self.position() };
        let own = self.runner.twin()?.infer(None, until)?;
        Ok([self.input_warnings.clone(), own].concat())
    }

    /// The position at which an instruction will next be done. If a deadlock keeps it from
    /// running, that is past the end.
    pub(crate) fn end_of(&self, id: &InstructionId) -> Result<usize> {
        let model = self.runner.model();
        let (section, _) = model.find(id).map_err(|error| model.in_file(error))?;
        let turn = Turn::Instruction { section, index: id.index };
        match self.order[self.position()..].iter().position(|it| *it == turn) {
            Some(steps) => Ok(self.position() + steps + 1),
            None if !self.order.contains(&turn) => Ok(usize::MAX),
            None => Err(Error::new(format!("instruction {id} is done already; start again"))),
        }
    }

    fn advance(&mut self, until: usize) -> Result<()> {
        if self.failure.is_none() {
            let hooks = Hooks::watching([&mut self.flow]);
            match execute_part(&mut self.runner.memories, hooks, self.position..until) {
                // A deadlock right after the last step that was asked for belongs to the next call.
                Ok(course) => match course.stop.filter(|stop| stop.position < until) {
                    Some(stop) => {
                        self.position = stop.position;
                        self.failure = Some(self.runner.model().locate(stop.section, &stop.error));
                    }
                    None => self.position = until.min(self.order.len()),
                },
                Err(error) => {
                    self.position = self.flow.steps.len().saturating_sub(1);
                    self.failure = Some(error);
                }
            }
        }
        self.failure.clone().map_or(Ok(()), Err)
    }

    fn id(&self, section: usize, index: usize) -> InstructionId {
        InstructionId { section: Some(self.runner.model().sections()[section].name.clone()), index }
    }

    fn line(&self, position: usize) -> TraceLine {
        let sources = self.flow.steps[position].supplies.iter().map(|it| self.source(it)).collect();
        match self.order[position] {
            Turn::Instruction { section, index } => {
                let instruction = &self.runner.model().sections()[section].instructions()[index];
                let number = self.names.number(section, instruction);
                TraceLine {
                    instruction: Some(self.id(section, index)),
                    layer_id: Some(number),
                    layer: self.names.name(section, number).map(str::to_owned),
                    text: instruction.to_string(),
                    sources,
                }
            }
            Turn::Routine { ref function, ref layer } => {
                let (layer, text) = (Some(layer.clone()), format!("CPU {function}"));
                TraceLine { instruction: None, layer_id: None, layer, text, sources }
            }
        }
    }

    fn source(&self, &Supply { operand, memory, origin, bytes }: &Supply) -> OperandSource {
        let writer = match origin {
            Origin::Unwritten => Writer::Unwritten,
            Origin::Given if memory == WEIGHTS => Writer::Weights,
            Origin::Given => Writer::Input,
            Origin::Step(position) => match &self.order[position] {
                &Turn::Instruction { section, index } => {
                    Writer::Instruction(self.id(section, index))
                }
                Turn::Routine { function, .. } => Writer::Routine(function.clone()),
            },
        };
        OperandSource { operand: operand.name(), writer, bytes }
    }
}

impl fmt::Debug for Stepper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (model, position) = (self.runner.model(), self.position());
        let mut all = f.debug_struct("Stepper");
        all.field("model", model).field("position", &position).finish_non_exhaustive()
    }
}

/// The line of `inspect`, and then a word such as `records<-5[80]` for each source.
impl fmt::Display for TraceLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.instruction.iter().try_for_each(|id| write!(f, "{id} "))?;
        let layer = self.layer_id.map(|id| id.to_string()).into_iter().chain(self.layer.clone());
        write!(f, "layer={} {}", layer.collect::<Vec<_>>().join(":"), self.text)?;
        let section = self.instruction.as_ref().map(|id| &id.section);
        for OperandSource { operand, writer, bytes } in &self.sources {
            let writer = match writer {
                Writer::Unwritten => "unwritten".into(),
                Writer::Weights => "weights".into(),
                Writer::Input => "input".into(),
                Writer::Routine(name) => format!("cpu:{name}"),
                Writer::Instruction(id) if Some(&id.section) == section => id.index.to_string(),
                Writer::Instruction(id) => id.to_string(),
            };
            write!(f, " {operand}<-{writer}[{bytes}]")?;
        }
        Ok(())
    }
}
