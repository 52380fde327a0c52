//! One layer with its input and weights, as a vector file of `conv2d` or `matmul`.
//!
//! Everything is taken from what the layer's instructions read and write in one run.

mod tile;

use std::collections::HashMap;

use super::audit::useful_columns;
use super::replay::Replay;
use crate::error::bail;
use crate::hw::machine::{Multiplied, Opcode, Values};
use crate::runtime::layers::{Layers, start};
use crate::runtime::plan::Plan;
use crate::runtime::timeline::Timeline;
use crate::runtime::{Hooks, Moment, Needs, Observer};
use crate::vectors::writer::NewFile;
use crate::{Control, Model, Result, Tensor, TensorInfo, names};
use tile::Tile;

/// Runs `model` on its `inputs`, and gives the layer as few cases as its tiles can be joined to.
pub(crate) fn whole_layer(
    model: &Model,
    inputs: &[(&str, &Tensor)],
    tensor_info: Option<&TensorInfo>,
    layer: &str,
    control: Control,
) -> Result<NewFile> {
    let listed = tensor_info.map(|info| Layers::listed(model, &info.entries));
    let timeline = Timeline::new(model, listed.as_ref().unwrap_or_else(|| model.layers()));
    let replay = &Replay { timeline, inputs: &model.arrange(inputs)?, control: control.quiet() };
    let plan = Plan::new(replay, tensor_info)?;
    let labels: Vec<_> = (0..replay.steps.len()).map(|position| replay.label(position)).collect();
    let mut known: Vec<_> = plan.layers.iter().map(|it| &it.name[..]).collect();
    if !known.contains(&layer) && labels.iter().all(|label| label != layer) {
        known.extend(labels.iter().map(String::as_str));
        known.sort_unstable();
        known.dedup();
        return Err(names::unknown("layer", layer, &known));
    }
    let (own, tiles) = (labels.iter().map(|label| label == layer).collect(), Ok(Vec::new()));
    let mut recorder = Recorder { replay, own, current: None, chains: HashMap::new(), tiles };
    let run = replay.run(model.options.quirks, Hooks::watching([&mut recorder]))?;
    control.check()?;
    let tiles = match recorder.tiles {
        Ok(tiles) if !tiles.is_empty() => tiles,
        Ok(_) if run.outputs.is_err() => bail!("the run stopped before `{layer}` had a result"),
        Ok(_) => bail!("layer `{layer}` has no integer convolution or matrix product to save"),
        Err(why) => bail!("layer `{layer}` cannot be saved whole: {why}"),
    };

    let shape = plan.layers.iter().find(|it| it.name == layer).map(|it| it.shape);
    let joined = tile::join(tiles, shape);
    let name = |number: usize| match joined.len() {
        1 => layer.to_owned(),
        _ => format!("{layer}-{}", number + 1),
    };
    let cases = joined.iter().enumerate().map(|(at, tile)| tile.case(name(at), model.chip()));
    let cases = cases.collect::<Result<_>>();
    let cases =
        cases.map_err(|it| it.about(format_args!("layer `{layer}` cannot be saved whole")))?;
    let description = format!(
        "Layer {layer} of {}. x, w and the parameters are what its instructions read; y is what \
         they wrote in qdmsim's model of the chip.",
        model.path().map_or("a model".into(), |path| path.display().to_string())
    );
    Ok(NewFile { description, generated: Vec::new(), cases })
}

struct Recorder<'a> {
    replay: &'a Replay<'a>,
    /// For each step, whether it is the layer's.
    own: Vec<bool>,
    /// The operands of the step under way, which its result may overwrite.
    current: Option<Multiplied>,
    /// What has gone into the partial sums at each address.
    chains: HashMap<usize, Multiplied>,
    /// Or why the ops cannot express the layer.
    tiles: Result<Vec<Tile>, &'static str>,
}

impl Recorder<'_> {
    fn take(&mut self, mut part: Multiplied, now: &Moment) -> Result<Option<Tile>, &'static str> {
        let Some(instruction) = self.replay.steps[now.position].instruction() else {
            return Ok(None);
        };
        let Some(result) = instruction.destination() else { return Ok(None) };
        if part.continues {
            let earlier = self.chains.remove(&start(result));
            part = (earlier.and_then(|earlier| tile::chain(earlier, &part)))
                .ok_or("its partial sums are not split by input channel")?;
        }
        if part.unfinished {
            self.chains.insert(start(result), part);
            return Ok(None);
        }
        let stage = &now.accumulators.ok_or("it has no output stage")?.stage;
        let y = Values::read(result, part.is_matmul, now.local_memory());
        let columns = (instruction.opcode() == Some(Opcode::Matmul))
            .then(|| useful_columns(self.replay, now.position, instruction));
        Tile::new(part, stage, y, columns.flatten()).map(Some)
    }
}

impl Observer for Recorder<'_> {
    fn needs(&self, position: usize) -> Needs {
        if self.own.get(position) == Some(&true) { Needs::ACCUMULATORS } else { Needs::default() }
    }

    fn reached(&mut self, now: &Moment) {
        let step = self.replay.steps.get(now.position).filter(|_| self.own[now.position]);
        self.current = step.and_then(|it| it.instruction()?.multiplied(now.local_memory()));
    }

    fn stepped(&mut self, now: &Moment) {
        let Some(part) = self.current.take().filter(|_| self.tiles.is_ok()) else { return };
        match self.take(part, now) {
            Ok(tile) => self.tiles.iter_mut().zip(tile).for_each(|(tiles, tile)| tiles.push(tile)),
            Err(why) => self.tiles = Err(why),
        }
    }
}
