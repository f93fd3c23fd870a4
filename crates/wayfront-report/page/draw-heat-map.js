// Draws the heat map of a summary.
/** @import { Scene } from "#page/scene.js" */
/** @import { HeatMap } from "#page/replay.js" */
import { getColors, getGradientColor } from "#page/colors.js";
import { drawEndpoints, drawPath, drawSelection } from "#page/draw-routes.js";
import { getEndpoints } from "#page/lattice.js";
import { drawCross, fillBox } from "#page/markers.js";
import { getExtent } from "#page/run.js";
import { forEachVisibleSlot, getSlotBox } from "#page/scene.js";
import { getCostRange } from "#page/snapshot.js";
import { memoizePerReplay, replay, state } from "#page/state.js";

export const getKeptRange = memoizePerReplay(() =>
  getExtent(replay.heat?.kept.filter((kept) => kept > 0) ?? []),
);

/**
 * @param {Scene} scene
 * @param {HeatMap} heatMap
 */
export function drawHeatMap(scene, heatMap) {
  const [values, range] = state.colorsByLabel
    ? [heatMap.kept, getKeptRange()]
    : [heatMap.cost, getCostRange()];
  forEachVisibleSlot(scene, (slot, box) => {
    const isReached = heatMap.cost[slot] >= 0;
    const unreachedColor = heatMap.complete ? getColors().open : getColors().special;
    fillBox(
      box,
      isReached ? getGradientColor(Math.max(range[0], values[slot]), range) : unreachedColor,
    );
    if (heatMap.blocked[slot] === 0) return;
    // Translucent over reached blocks, so that their color stays visible.
    box.context.globalAlpha = (heatMap.blocked[slot] / 100) * (isReached ? 0.35 : 1);
    fillBox(box, getColors().wall);
    box.context.globalAlpha = 1;
  });
  drawPath(scene, { cellIndex: replay.route, label: [] }, "route");
  drawSelection(scene, state.selection?.cellIndex);
  drawEndpoints(scene, getEndpoints());
  const { loss } = replay.contrast;
  if (loss) drawCross(getSlotBox(scene, scene.lattice.getSlot(loss.cellIndex, -1)));
}
