//! Keeps a runner in a struct, and moves that to another thread.

use qdmsim::{Model, Result, Runner};

struct Classifier {
    runner: Runner,
}

impl Classifier {
    /// The runner keeps the model alive.
    fn load(path: &str) -> Result<Self> {
        Ok(Self { runner: Model::load(path)?.runner()? })
    }

    /// Gives every input element one value, and returns the largest output step.
    fn peak(&mut self, step: i8) -> Result<Option<i8>> {
        self.runner.input_mut(0).fill(step.cast_unsigned());
        self.runner.forward()?;
        Ok(self.runner.output(0).iter().map(|byte| byte.cast_signed()).max())
    }
}

fn main() -> Result<()> {
    let mut classifier = Classifier::load("testvectors/models/conv3x3.cv180x/model.cvimodel")?;
    let worker = std::thread::spawn(move || [-40, 0, 40].map(|step| classifier.peak(step)));
    for peak in worker.join().expect("the worker does not panic") {
        println!("{:?}", peak?);
    }
    Ok(())
}
