import { setUpImport } from "./import/panel.js";
import { mazeScene, setUpMaze } from "./maze/scene.js";
import { bucketScene, setUpBucket } from "./regions/bucket.js";
import { regionsScene, setUpRegions } from "./regions/scene.js";
import { setUpInput } from "./stage/input.js";
import { setUpStage, showScene } from "./stage/stage.js";
import { chosen, element, setValue, valueOf } from "./ui/dom.js";
import { setUpInspector } from "./ui/inspector.js";
import { setUpKeyForm } from "./ui/key-form.js";
import { setUpNotices, showProblem } from "./ui/notices.js";
import { setUpPlayer } from "./ui/player.js";
import { setUpTabs } from "./ui/tabs.js";
import { setUpTheme } from "./ui/theme.js";
import { restoreWork, setUpKeeping } from "./work/keep.js";
import { setUpUndo, updateUndoButtons } from "./work/undo.js";

function showChosenScene() {
  const regions = chosen("mode") === "bucket" ? bucketScene : regionsScene;
  showScene(valueOf("tab") === "regions-panel" ? regions : mazeScene);
  updateUndoButtons();
}

if (matchMedia("(max-width: 600px)").matches) setValue("size", "21x21");
const { drawings, isLinkBroken } = await restoreWork();
setUpTheme();
await setUpBucket();
setUpStage();
setUpInput();
setUpPlayer();
setUpInspector();
setUpNotices();
setUpKeyForm();
setUpMaze(drawings);
element("mode").addEventListener("change", showChosenScene);
setUpRegions();
setUpImport();
setUpUndo();
setUpTabs(element("tabs"), valueOf("tab"), (panel) => {
  setValue("tab", panel);
  showChosenScene();
});
setUpKeeping();
if (isLinkBroken) showProblem("The link is damaged or cut short, so its maze could not be opened.");
