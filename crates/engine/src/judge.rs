//! An opinion on one position, without looking ahead: the survey, and then the network.

use std::sync::Arc;

use nimstring_solver::Watch;
use nimstring_solver::quiet::{QuietField, QuietSolver};

use crate::network::forecast::{Forecast, softmax};
use crate::network::{Input, Network, Pass, Path, Purpose};
use crate::survey::{Survey, Surveyor};

/// What the network makes of a position.
#[derive(Clone, Debug)]
pub struct Opinion {
    /// Its belief about the score.
    pub forecast: Forecast,
    /// For each chain, the chance that it is the one to open.
    pub priors: Vec<f32>,
    /// What it was told of Nimstring.
    pub survey: Survey,
}

/// A network, with the memory that one thread needs to run it.
#[derive(Clone, Debug)]
pub struct Judge {
    network: Arc<Network>,
    surveyor: Surveyor,
    input: Input,
    pass: Pass,
}

impl Judge {
    /// A judge that is told the values of regions of up to `reach` short chains.
    pub fn new(network: Arc<Network>, reach: usize, path: Path) -> Self {
        Self {
            pass: Pass::new(&network, Purpose::Judging, path),
            network,
            surveyor: Surveyor::new(reach),
            input: Input::default(),
        }
    }

    /// The watch limits only the survey.
    pub fn opinion(
        &mut self,
        field: &QuietField,
        solver: &mut QuietSolver,
        watch: &Watch,
    ) -> Opinion {
        let survey = self.surveyor.survey(field, solver, watch);
        self.input.clear();
        self.input.add(field, &survey);
        self.pass.run(&self.network, &self.input);

        let policy = self.pass.slot(self.pass.plan().policy);
        let mut priors: Vec<_> = (0..policy.rows())
            .map(|chain| policy.get(chain, 0))
            .collect();
        softmax(&mut priors);

        let outputs = &self.pass.slot(self.pass.plan().forecast).row(0)[0];
        Opinion {
            forecast: Forecast::new(outputs, field.coins()),
            priors,
            survey,
        }
    }
}
