method: scene
