# Who may include whom (docs/architecture.md). LayerTargets.cmake builds by these lists, and CheckLayers.cmake holds
# every #include to them.

# carom_layer(NAME USED...): the folder src/NAME, which may use those layers and all that they use.
function(carom_layer name)
  set(within ${name})
  foreach(used IN LISTS ARGN)
    list(APPEND within ${carom_layers_within_${used}})
  endforeach()
  list(REMOVE_DUPLICATES within)
  set(carom_layers_within_${name} ${within} PARENT_SCOPE)
  set(carom_layers ${carom_layers} ${name} PARENT_SCOPE)
endfunction()

# carom_public(FOLDER HEADER...): each include/carom/HEADER.hpp counts as a file of src/FOLDER.
macro(carom_public folder)
  foreach(header ${ARGN})
    set(carom_owner_of_carom/${header}.hpp ${folder})
  endforeach()
endmacro()

# carom_frontend(NAME FOLDER...): besides the public headers, frontends/NAME may include those in and under these folders of src/.
macro(carom_frontend name)
  set(carom_folders_open_to_${name} ${ARGN})
endmacro()

carom_layer(base)
carom_layer(physics base)
carom_layer(geometry base)
carom_layer(scene geometry)
carom_layer(dynamics physics scene)
carom_layer(fast dynamics)
carom_layer(parallel fast)
carom_layer(recipes fast)
carom_layer(simulation parallel recipes)
carom_layer(measure simulation)
carom_layer(formats measure)
carom_layer(drawing simulation)
carom_layer(output formats drawing)
carom_layer(experiment output)
carom_layer(editing measure drawing)

carom_public(base collision error results scene table version parts/options parts/stop)
carom_public(scene/validate separate)
carom_public(scene/json examples scene_json)
carom_public(simulation run simulation snapshot parts/event_row parts/jam_watch)
carom_public(measure/statistics means)
carom_public(measure/means summary theory parts/experiment_state parts/owned_meter)
carom_public(measure/sampled sampling)
carom_public(measure/structure order)
carom_public(measure/explain explain)
carom_public(formats/frames parts/read_options)
carom_public(formats/checkpoint parts/checkpoint_file)
carom_public(formats events_csv load save)
carom_public(drawing drawing)
carom_public(output applet parts/summary_text)
carom_public(output/pictures picture render)
carom_public(experiment batch checkpoint experiment recording parts/event_choice)
carom_public(experiment/ensemble ensemble)
carom_public(experiment/sweep sweep)

# The command and the Python package borrow a few helpers, but see a run only as any program can.
carom_frontend(cli base scene/json measure/sampled)
carom_frontend(python base scene measure/means measure/sampled experiment)
# carom-mpi is the tiled engine's way between processes, and the applet shows more of a state than the public headers do.
carom_frontend(mpi base scene dynamics parallel recipes formats/checkpoint)
carom_frontend(js base geometry scene drawing)
carom_frontend(web base physics geometry scene dynamics recipes simulation measure formats drawing editing)
